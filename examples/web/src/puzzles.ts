// The chances that were missed in the game under review, to be played out against perfect defence.

import { Activity, PAUSE, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { button, setText } from "./dom.js";
import { announce } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import type { Thinker } from "./thinker.js";
import type { GameRecord, Puzzle } from "./types.js";
import { describe, nameOf } from "./words.js";

export class Puzzles implements Mode {
  private source: GameRecord = { game: rules.newGame(8) };
  private puzzles: Puzzle[] = [];
  private index = 0;
  /** The game up to the puzzle, and then the moves that were tried. */
  private attempt = this.source.game;
  private readonly thinking = new Activity();

  constructor(
    private readonly board: Board,
    private readonly thinker: Thinker,
    private readonly reviewed: () => GameRecord,
  ) {
    button("again").onclick = () => this.pose(this.index);
    button("answer").onclick = () => this.pose(this.index, true);
    button("next-puzzle").onclick = () => this.pose(this.index + 1);
  }

  enter(): void {
    const record = this.reviewed();
    if (record === this.source && this.puzzles.length) return this.pose(this.index);
    [this.source, this.puzzles] = [record, []];
    this.rest("Looking for missed chances…");
    this.thinking.start(async (signal) => {
      this.puzzles = await this.thinker.ask({ name: "puzzles", record }, signal);
      this.pose(0);
    });
  }

  leave(): void {
    this.thinking.stop();
  }

  record(): GameRecord {
    return { game: this.attempt };
  }

  press(key: string): boolean {
    if (key === "Backspace") this.pose(this.index);
    else if (key === "?") this.pose(this.index, true);
    else return false;
    return true;
  }

  private rest(why: string): void {
    this.attempt = this.source.game;
    this.board.draw(this.source, {});
    this.enable(false);
    setText("puzzle-source", "");
    announce(why);
  }

  private enable(isOn: boolean): void {
    for (const id of ["again", "answer", "next-puzzle"]) button(id).disabled = !isOn;
  }

  private pose(index: number, isAnswered = false): void {
    this.thinking.stop();
    this.index = index < this.puzzles.length ? index : 0;
    const puzzle = this.puzzles[this.index];
    if (!puzzle) return this.rest("This game gives no puzzle. Open a finished game in Review.");

    this.attempt = rules.truncate(this.source.game, puzzle.ply - 1);
    const onPlay = (square: string): void => this.play(puzzle, square);
    const next = isAnswered ? puzzle.answer : undefined;
    const { turn } = this.board.draw(this.record(), { onPlay, next });
    this.enable(true);
    const slip = isAnswered ? ` ${nameOf(this.source, turn)} played ${puzzle.played}.` : "";
    setText("puzzle-source", `This is move ${puzzle.ply} of the game.${slip}`);
    announce(
      `Puzzle ${this.index + 1} of ${this.puzzles.length}: ${puzzle.task}.`,
      isAnswered ? `The move is ${puzzle.answer}.` : "",
    );
  }

  private play(puzzle: Puzzle, square: string): void {
    const start = rules.truncate(this.source.game, puzzle.ply - 1);
    this.thinking.start(async (signal) => {
      const attempt = (this.attempt = rules.play(this.attempt, square));
      const [view, moment] = [this.board.draw(this.record(), {}), Date.now()];
      const question = { start, attempt, bestScore: puzzle.best_score };
      const { state, reply } = await this.thinker.ask({ name: "defend", ...question }, signal);
      if (state === "missed") return announce(`${square} lets it slip. Try again.`);
      const news = describe(view, this.record());
      announce(state === "solved" ? "Solved." : "Right so far.", news);
      if (reply) {
        await waitUntil(moment + PAUSE, signal);
        this.play(puzzle, reply);
      } else this.board.draw(this.record(), { onPlay: (next) => this.play(puzzle, next) });
    });
  }
}
