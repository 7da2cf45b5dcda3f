// Two players against each other, each opening with both colours.

import { Activity, randomSeed, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { explain, playerName } from "./choices.js";
import { button, select, setText } from "./dom.js";
import { offerEarlier } from "./earlier.js";
import { announce } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import { Shelf } from "./shelf.js";
import { drawStandings, type Result, summary } from "./standings.js";
import type { Thinker } from "./thinker.js";
import type { Color, GameRecord, View } from "./types.js";
import { describe, other } from "./words.js";

/** These menus say what the combat is, so they rest while one is open. */
const MENUS = ["first", "second", "games", "combat-size"];

interface State {
  players: [string, string];
  games: number;
  seed: number;
  results: Result[];
  /** The game on the board has this number, from 0. */
  number: number;
  game: string;
  /** Whether it has begun, and is neither finished nor stopped. */
  isOpen: boolean;
}

export class Combat implements Mode {
  private readonly shelf = new Shelf("combat", fromMenus(), title);
  private isRunning = false;
  private readonly running = new Activity();

  constructor(
    private readonly board: Board,
    private readonly thinker: Thinker,
  ) {
    offerEarlier("earlier-combats", this.shelf);
    this.shelf.onOpen = () => this.pause();
    button("undo-watch").onclick = () => this.shelf.undo();
    button("stop").onclick = () => this.stop();
    button("run").onclick = ({ detail: clicks }) => {
      if (clicks > 1) return;
      if (this.isRunning) this.pause();
      else this.run();
    };
    for (const id of MENUS) {
      select(id).onchange = () => {
        this.shelf.begin(fromMenus());
        this.draw();
      };
    }
  }

  enter(): void {
    this.draw();
  }

  leave(): void {
    this.running.stop();
    this.isRunning = false;
  }

  record(): GameRecord {
    const state = this.shelf.state;
    const [names, { size, moves }] = [namesOf(state), rules.view(state.game)];
    return {
      game: state.game,
      black: names[seat(state, "black")],
      white: names[seat(state, "white")],
      dealt_moves: Math.min(size / 2, moves.length),
    };
  }

  press(): boolean {
    return false;
  }

  private pause(): void {
    this.leave();
    this.draw();
  }

  private stop(): void {
    if (!this.shelf.state.isOpen) return;
    this.shelf.settle();
    this.shelf.cut({ ...this.shelf.state, isOpen: false });
    this.pause();
  }

  private run(): void {
    if (!this.shelf.state.isOpen) {
      const [seed, size] = [randomSeed(), Number(select("combat-size").value)];
      this.shelf.begin({
        ...fromMenus(),
        seed,
        game: rules.randomOpening(size, seed),
        isOpen: true,
      });
    }
    this.isRunning = true;
    this.running.start(async (signal) => {
      try {
        while (this.shelf.state.isOpen) this.shelf.update(await this.step(this.draw(), signal));
      } finally {
        if (!signal.aborted) {
          this.isRunning = false;
          this.draw();
        }
      }
    });
  }

  /** The state after one move, or at the start of the next game. */
  private async step({ result, turn, size }: View, signal: AbortSignal): Promise<State> {
    const [state, start, pace] = [this.shelf.state, Date.now(), Number(select("pace").value)];
    if (result) {
      await waitUntil(start + 5 * pace, signal);
      const number = state.number + 1;
      const game = rules.randomOpening(size, state.seed + Math.floor(number / 2));
      return counted({ ...state, number, game });
    }
    const question = {
      game: state.game,
      player: state.players[seat(state, turn)],
      seed: randomSeed(),
      deadline: start + Number(select("combat-time").value),
    };
    const square = await this.thinker.ask({ name: "choose", ...question }, signal);
    await waitUntil(start + pace, signal);
    return counted({ ...state, game: rules.play(state.game, square) });
  }

  private draw(): View {
    const [state, record] = [this.shelf.state, this.record()];
    const { isOpen, number, games, results, players } = state;
    const view = this.board.draw(record, {});
    drawStandings(namesOf(state), results);
    setText("run", this.isRunning ? "Pause" : isOpen ? "Resume" : "Start");
    setText("about-players", explain(...players));
    button("stop").ariaDisabled = String(!isOpen);
    button("undo-watch").hidden = !this.shelf.canUndo;
    [...players, games, view.size].forEach((value, index) => {
      Object.assign(select(MENUS[index] ?? ""), { value, disabled: isOpen });
    });

    // A screen reader could not keep up with every move.
    const news = view.result || !this.isRunning ? describe(view, record) : "";
    if (isOpen)
      announce(`Game ${number + 1} of ${games}${this.isRunning ? "" : ", paused"}.`, news);
    else if (view.moves.length === 0) announce("Choose two players, and start.");
    else
      announce(
        `The combat has ended after ${results.length} of ${games} games.`,
        results.length ? summary(namesOf(state), results) : "",
      );
    return view;
  }
}

/** A combat that has not begun. */
function fromMenus(): State {
  return {
    players: [select("first").value, select("second").value],
    games: Number(select("games").value),
    seed: 0,
    results: [],
    number: 0,
    game: rules.newGame(Number(select("combat-size").value)),
    isOpen: false,
  };
}

/** Which of the two players has this colour in the game on the board. */
function seat({ number }: State, side: Color): 0 | 1 {
  return (number % 2 === 0) === (side === "black") ? 0 : 1;
}

function namesOf({ players }: State): [string, string] {
  const [first, second] = [playerName(players[0]), playerName(players[1])];
  return [first, first === second ? `${second} #2` : second];
}

/** Adds the game on the board to the table, if it has just ended. */
function counted(state: State): State {
  const { result, discs } = rules.view(state.game);
  if (!result) return state;
  const first = seat(state, "black") === 0 ? "black" : "white";
  const results = state.results.concat({
    margin: result.winner === first ? result.margin : -result.margin,
    discs: [discs[first], discs[other(first)]],
  });
  return { ...state, results, isOpen: results.length < state.games };
}

function title(state: State): string | null {
  const [names, { results, games }] = [namesOf(state), state];
  if (rules.view(state.game).moves.length === 0) return null;
  return `${names.join(" – ")}, ${results.length} of ${games} games. ${summary(names, results)}`;
}
