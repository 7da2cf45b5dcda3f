// A game against a player or another person.

import { Activity, randomSeed, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { playerName } from "./choices.js";
import { button, select, setText } from "./dom.js";
import { announce, describe, scoreText } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import { restore, save } from "./storage.js";
import type { Thinker } from "./thinker.js";
import type { Color, NamedGame, Report, View } from "./types.js";

/** This is long enough to see your own move before the reply turns it over. */
const PAUSE = 600;
const HINT_TIME = 700;

export class Play implements Mode {
  private moves = rules.newGame(Number(select("size").value));
  private readonly thinking = new Activity();

  constructor(
    private readonly board: Board,
    private readonly thinker: Thinker,
  ) {
    restore<string>("game", (game) => (this.moves = rules.view(game).game));
    button("new-game").onclick = () => this.restart();
    button("take-back").onclick = () => this.takeBack();
    button("hint").onclick = () => this.hint();
    select("opponent").onchange = select("side").onchange = () => this.enter();
    // A game that has begun is too much to lose to a slip in a menu.
    select("size").onchange = () => {
      if (rules.view(this.moves).moves.length === 0) this.restart();
      else announce("The next new game will have this size.");
    };
  }

  enter(): void {
    this.goOn(this.moves);
  }

  leave(): void {
    this.thinking.stop();
  }

  game(): NamedGame {
    const opponent = select("opponent").value;
    const name = (side: Color): string | null =>
      opponent === "person" ? null : this.isPerson(side) ? "You" : playerName(opponent);
    return { game: this.moves, black: name("black"), white: name("white") };
  }

  press(key: string): boolean {
    if (key === "Backspace") this.takeBack();
    else if (key === "?") this.hint();
    else return false;
    return true;
  }

  private isPerson(side: Color): boolean {
    return select("opponent").value === "person" || select("side").value === side;
  }

  private restart(): void {
    this.goOn(rules.newGame(Number(select("size").value)));
  }

  private goOn(moves: string, news = ""): void {
    this.thinking.stop();
    this.moves = moves;
    save("game", moves);
    const view = this.draw();
    announce(news, describe(view));
    if (view.result || this.isPerson(view.turn)) return;

    this.thinking.start(async (signal) => {
      const [start, time, player] = [
        Date.now(),
        Number(select("time").value),
        select("opponent").value,
      ];
      const question = { game: moves, player, seed: randomSeed(), deadline: start + time };
      const square = await this.thinker.ask({ name: "choose", ...question }, signal);
      await waitUntil(start + Math.min(PAUSE, time), signal);
      // The visitor's pass must still be on show when the turn comes back.
      const passed = view.passed ? "You had to pass." : "";
      this.goOn(rules.play(moves, square), passed);
    });
  }

  private draw(scores?: Report): View {
    const { turn, result, moves, opening } = rules.view(this.moves);
    const canPlay = !result && this.isPerson(turn);
    button("hint").ariaDisabled = String(!canPlay);
    button("take-back").ariaDisabled = String(!moves.some(({ color }) => this.isPerson(color)));
    setText("play-opening", opening ? `Opening: ${opening}` : "");
    const onPlay = (square: string): void => this.goOn(rules.play(this.moves, square));
    return this.board.draw(this.game(), canPlay ? { onPlay, scores } : {});
  }

  private takeBack(): void {
    const { moves } = rules.view(this.moves);
    const own = moves.findLastIndex(({ color }) => this.isPerson(color));
    if (own >= 0) this.goOn(rules.truncate(this.moves, own), `Took back ${moves[own]?.square}.`);
  }

  private hint(): void {
    const { turn, result } = rules.view(this.moves);
    if (result || !this.isPerson(turn)) return;
    this.thinking.start(async (signal) => {
      const question = { game: this.moves, deadline: Date.now() + HINT_TIME };
      const report = await this.thinker.ask({ name: "scores", ...question }, signal);
      this.draw(report);
      const best = report.moves
        .slice(0, 3)
        .map(({ move, score }) => `${move} ${scoreText(score, report.exact)}`);
      announce(`The best moves are ${best.join(", ")}.`);
    });
  }
}
