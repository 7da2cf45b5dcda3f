// Two players against each other, each opening with both colours.

import { Activity, randomSeed, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { playerName } from "./choices.js";
import { button, byId, element, select } from "./dom.js";
import { announce, describe, signed } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import { restore, save } from "./storage.js";
import type { Thinker } from "./thinker.js";
import type { Color, NamedGame, View } from "./types.js";

interface State {
  players: [string, string];
  games: number;
  seed: number;
  /** Each finished game has the first player's margin, and the discs of both. */
  results: { margin: number; discs: [number, number] }[];
  /** The game on the board has this number, from 0. */
  number: number;
  game: string;
  /** Whether it has begun, and is neither finished nor stopped. */
  isOpen: boolean;
}

export class Combat implements Mode {
  private state: State = { ...fromMenus(), game: rules.newGame(8), isOpen: false };
  private isRunning = false;
  private readonly running = new Activity();

  constructor(
    private readonly board: Board,
    private readonly thinker: Thinker,
  ) {
    restore<State>("combat", (state) => {
      rules.view(state.game);
      drawTable(state);
      this.state = state;
    });
    button("run").onclick = () => (this.isRunning ? this.halt(true) : this.run());
    button("stop").onclick = () => this.halt(false);
  }

  enter(): void {
    this.draw();
  }

  leave(): void {
    this.running.stop();
    this.isRunning = false;
  }

  game(): NamedGame {
    const name = (side: Color): string => playerName(this.player(side));
    return { game: this.state.game, black: name("black"), white: name("white") };
  }

  press(): boolean {
    return false;
  }

  private firstSide(): Color {
    return this.state.number % 2 === 0 ? "black" : "white";
  }

  private player(side: Color): string {
    return this.state.players[side === this.firstSide() ? 0 : 1];
  }

  private halt(staysOpen: boolean): void {
    this.leave();
    this.state.isOpen &&= staysOpen;
    this.draw();
  }

  private run(): void {
    if (!this.state.isOpen) this.state = fromMenus();
    this.isRunning = true;
    this.running.start(async (signal) => {
      try {
        while (this.state.isOpen) await this.step(this.draw(), signal);
      } finally {
        if (!signal.aborted) {
          this.isRunning = false;
          this.draw();
        }
      }
    });
  }

  /** Makes one move, or begins the next game. */
  private async step({ result, turn, size }: View, signal: AbortSignal): Promise<void> {
    const [state, start, pace] = [this.state, Date.now(), Number(select("pace").value)];
    if (result) {
      await waitUntil(start + 5 * pace, signal);
      state.number += 1;
      state.game = rules.randomOpening(size, state.seed + Math.floor(state.number / 2));
    } else {
      const deadline = start + Number(select("combat-time").value);
      const question = {
        game: state.game,
        player: this.player(turn),
        seed: randomSeed(),
        deadline,
      };
      const square = await this.thinker.ask({ name: "choose", ...question }, signal);
      await waitUntil(start + pace, signal);
      state.game = rules.play(state.game, square);
    }
    this.count(rules.view(state.game));
  }

  private count({ result, discs }: View): void {
    if (!result) return;
    const first = this.firstSide();
    this.state.results.push({
      margin: result.winner === first ? result.margin : -result.margin,
      discs: [discs[first], discs[first === "black" ? "white" : "black"]],
    });
    this.state.isOpen = this.state.results.length < this.state.games;
  }

  private draw(): View {
    const { isOpen, number, games, results } = this.state;
    save("combat", this.state);
    drawTable(this.state);
    button("run").textContent = this.isRunning ? "Pause" : isOpen ? "Resume" : "Start";
    button("stop").ariaDisabled = String(!isOpen);
    for (const id of ["first", "second", "games", "combat-size"]) select(id).disabled = isOpen;

    const view = this.board.draw(this.game(), {});
    // A screen reader could not keep up with every move.
    const news = view.result || !this.isRunning ? describe(view) : "";
    if (isOpen)
      announce(`Game ${number + 1} of ${games}${this.isRunning ? "" : ", paused"}.`, news);
    else if (view.moves.length === 0) announce("Choose two players, and start.");
    else
      announce(
        `The combat has ended after ${results.length} of ${games} games.`,
        view.result ? news : "",
      );
    return view;
  }
}

function fromMenus(): State {
  const seed = randomSeed();
  return {
    players: [select("first").value, select("second").value],
    games: Number(select("games").value),
    seed,
    results: [],
    number: 0,
    game: rules.randomOpening(Number(select("combat-size").value), seed),
    isOpen: true,
  };
}

function drawTable({ players, results }: State): void {
  const elo = rules.elo(results.map(({ margin }) => margin));
  const rows = ([0, 1] as const).map((index) => {
    const sign = index === 0 ? 1 : -1;
    const games = (outcome: number): number =>
      results.filter(({ margin }) => Math.sign(sign * margin) === outcome).length;
    const discs = results.reduce((sum, { discs }) => sum + discs[index], 0);
    const lead = typeof elo?.estimate === "number" ? signed(sign * elo.estimate) : "–";
    const cells = [games(1), games(0), games(-1), discs, lead].map((value) =>
      element("td", {}, String(value)),
    );
    return element("tr", {}, element("th", { scope: "row" }, playerName(players[index])), ...cells);
  });
  byId("standings", HTMLElement).replaceChildren(...rows);

  const [low, high] = [elo?.low ?? -Infinity, elo?.high ?? Infinity].map((end) => signed(end));
  byId("interval", HTMLElement).textContent = elo
    ? `With 95% confidence, the first player's lead is ${low} to ${high} Elo.`
    : "Elo needs a pair of games.";
}
