// A game against a player or another person.

import { Activity, PAUSE, randomSeed, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { explain, playerName } from "./choices.js";
import { button, select, setText } from "./dom.js";
import { offerEarlier } from "./earlier.js";
import type { Library } from "./library.js";
import { announce } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import { Shelf } from "./shelf.js";
import type { Thinker } from "./thinker.js";
import type { Color, GameRecord, Report, View } from "./types.js";
import { count, describe, resultOnBoard, scoreText, titleOf, YOU } from "./words.js";

const HINT_TIME = 700;

/** A game keeps its players, whatever the menus say later. */
interface State {
  game: string;
  opponent: string;
  side: Color;
  /** So many first moves were dealt. */
  dealt: number;
  date?: string;
}

export class Play implements Mode {
  private readonly shelf = new Shelf("game", fromMenus(), title);
  private readonly thinking = new Activity();

  constructor(
    private readonly board: Board,
    private readonly thinker: Thinker,
    private readonly library: Library,
  ) {
    offerEarlier("earlier-games", this.shelf);
    this.shelf.onOpen = () => this.goOn("The game is back.");
    button("new-game").onclick = () => this.restart();
    button("undo-play").onclick = () => this.shelf.undo();
    button("take-back").onclick = () => this.takeBack();
    button("hint").onclick = () => this.hint();
    for (const id of ["opponent", "side", "size", "start"]) {
      select(id).onchange = () => {
        setText("about-opponent", explain(select("opponent").value));
        if (lastOwnMove(this.shelf.state) < 0) this.restart();
        else announce("That is for your next game. This one goes on as it began.");
      };
    }
    setText("about-opponent", explain(select("opponent").value));
  }

  enter(): void {
    this.goOn();
  }

  leave(): void {
    this.thinking.stop();
  }

  record(): GameRecord {
    return recordOf(this.shelf.state);
  }

  press(key: string): boolean {
    if (key === "Backspace") this.takeBack();
    else if (key === "?") this.hint();
    else return false;
    return true;
  }

  private restart(): void {
    const [state, size] = [fromMenus(), Number(select("size").value)];
    if (select("start").value === "usual") {
      this.shelf.begin(state);
      return this.goOn();
    }
    announce("Choosing a balanced opening…");
    this.board.draw(this.record(), {});
    this.thinking.start(async (signal) => {
      await this.library.waitFor(size, signal);
      const game = await this.thinker.ask({ name: "deal", size, seed: randomSeed() }, signal);
      const dealt = rules.view(game).moves.length;
      this.shelf.begin({ ...state, game, dealt });
      this.goOn(`The first ${dealt} moves were dealt.`);
    });
  }

  /** Draws the game in hand, and lets the opponent move if it is to. */
  private goOn(news = ""): void {
    this.thinking.stop();
    const [state, view] = [this.shelf.state, this.draw()];
    announce(news, describe(view, this.record()));
    if (view.result || isPerson(state, view.turn)) return;

    this.thinking.start(async (signal) => {
      const [start, time] = [Date.now(), Number(select("time").value)];
      const { game, opponent: player } = state;
      const question = { game, player, seed: randomSeed(), deadline: start + time };
      const square = await this.thinker.ask({ name: "choose", ...question }, signal);
      await waitUntil(start + Math.min(PAUSE, time), signal);
      this.shelf.update({ ...state, game: rules.play(game, square) });
      // The visitor's pass must still be on show when the turn comes back.
      this.goOn(view.passed ? "You had to pass." : "");
    });
  }

  private play(square: string): void {
    const { game, date = today() } = this.shelf.state;
    this.shelf.settle();
    this.shelf.update({ ...this.shelf.state, game: rules.play(game, square), date });
    this.goOn();
  }

  private draw(scores?: Report): View {
    const state = this.shelf.state;
    const { turn, result, opening } = rules.view(state.game);
    const canPlay = !result && isPerson(state, turn);
    button("hint").ariaDisabled = String(!canPlay);
    button("take-back").ariaDisabled = String(lastOwnMove(state) < 0);
    button("undo-play").hidden = !this.shelf.canUndo;
    setText("play-opening", opening ? `Opening: ${opening}` : "");
    const onPlay = (square: string): void => this.play(square);
    this.library.drawBook("play-book", scores && state.game, onPlay);
    return this.board.draw(this.record(), canPlay ? { onPlay, scores } : {});
  }

  private takeBack(): void {
    const state = this.shelf.state;
    const [{ moves, result }, own] = [rules.view(state.game), lastOwnMove(state)];
    if (own < 0) return;
    const shorter = { ...state, game: rules.truncate(state.game, own) };
    // A finished game stays among the earlier ones.
    if (result) this.shelf.begin(shorter);
    else this.shelf.cut(shorter);
    this.goOn(`Took back ${moves[own]?.square}.`);
  }

  private hint(): void {
    const { game, turn, result, size } = rules.view(this.shelf.state.game);
    if (result || !isPerson(this.shelf.state, turn)) return;
    this.thinking.start(async (signal) => {
      const isWeak = !this.library.isReadyFor(size);
      const question = { game, deadline: Date.now() + HINT_TIME };
      const report = await this.thinker.ask({ name: "scores", ...question }, signal);
      this.draw(report);
      const best = report.moves
        .slice(0, 3)
        .map(({ move, score }) => `${move} ${scoreText(score, report.exact)}`);
      const doubt = isWeak && !report.exact ? "Without its weights, the engine only guesses." : "";
      announce(doubt, `The best moves are ${best.join(", ")}.`);
    });
  }
}

function fromMenus(): State {
  return {
    game: rules.newGame(Number(select("size").value)),
    opponent: select("opponent").value,
    side: select("side").value as Color,
    dealt: 0,
  };
}

function isPerson({ opponent, side }: State, color: Color): boolean {
  return opponent === "person" || side === color;
}

/** The index of the last move that a person chose, or -1. */
function lastOwnMove(state: State): number {
  const { moves } = rules.view(state.game);
  return moves.findLastIndex(({ color }, index) => index >= state.dealt && isPerson(state, color));
}

function recordOf({ game, opponent, side, dealt, date }: State): GameRecord {
  const name = (color: Color): string | null =>
    opponent === "person" ? null : color === side ? YOU : playerName(opponent);
  return { game, black: name("black"), white: name("white"), date, dealt_moves: dealt };
}

function title(state: State): string | null {
  if (lastOwnMove(state) < 0) return null;
  const [view, record] = [rules.view(state.game), { ...recordOf(state), date: null }];
  return view.result
    ? `${titleOf(record)}. ${resultOnBoard(view, record)}`
    : titleOf(record, count(view.moves.length, "move"));
}

/** PGN writes a date as 2024.03.09. */
function today(): string {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}
