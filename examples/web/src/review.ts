// Going through a game, and trying other lines.

import { Activity, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { button, byId, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { announce, describe, scoreText, SIDES } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import { restore, save } from "./storage.js";
import type { Thinker } from "./thinker.js";
import type { JudgedMove, NamedGame, Report, View } from "./types.js";

const PASSES = ["A first look…", "Looking deeper…", "Solving the endgame…"];
/** The scores on the squares are searched for each of these times in turn, until they are proved. */
const SCORING_TIMES = [150, 1500, 15000];
/** Stepping quickly through a game starts no search. */
const SETTLING_TIME = 120;

interface State extends NamedGame {
  /** The board shows the game after this many moves. */
  shown: number;
  /** This is the visitor's own line from there, as a whole game. */
  line: string | null;
}

export class Review implements Mode {
  private state: State = { game: rules.newGame(8), black: null, white: null, shown: 0, line: null };
  private judged = new Map<number, JudgedMove>();
  private losing: JudgedMove | undefined;
  private passesDone = 0;
  private readonly graph = new Graph((moves) => this.goTo(moves));
  private readonly judging = new Activity();
  private readonly scoring = new Activity();

  constructor(
    private readonly board: Board,
    private readonly adviser: Thinker,
    private readonly judge: Thinker,
    private readonly weightsSettled: Promise<void>,
  ) {
    restore<State>("review", (state) => {
      rules.view(state.line ?? rules.truncate(state.game, state.shown));
      this.state = state;
    });
    for (const step of document.querySelectorAll<HTMLButtonElement>("button[data-key]")) {
      step.onclick = () => this.press(step.dataset.key ?? "");
    }
    button("losing").onclick = () => this.goTo((this.losing?.ply ?? 1) - 1);
  }

  /** Call `enter` after this. */
  open({ game, black, white }: NamedGame): void {
    if (game !== this.state.game)
      [this.judged, this.losing, this.passesDone] = [new Map<number, JudgedMove>(), undefined, 0];
    this.state = { game, black, white, shown: 0, line: null };
  }

  enter(): void {
    this.show();
    this.judging.start(async (signal) => {
      this.drawFindings("Waiting for the engine's weights…");
      await this.weightsSettled;
      for (const task of PASSES.slice(this.passesDone)) {
        signal.throwIfAborted();
        const question = { name: "review", game: this.state.game, pass: this.passesDone } as const;
        this.drawFindings(task);
        const moves = await this.judge.ask(question, signal, (move) => {
          this.judged.set(move.ply, move);
          this.drawFindings(task);
        });
        this.judged = new Map(moves.map((move) => [move.ply, move]));
        this.losing = moves.find((move) => move.losing_move);
        this.passesDone += 1;
      }
      signal.throwIfAborted();
      this.drawFindings("The review is complete.");
    });
  }

  leave(): void {
    this.judging.stop();
    this.scoring.stop();
  }

  game(): NamedGame {
    return { ...this.state, game: this.state.line ?? this.state.game };
  }

  press(key: string): boolean {
    const { shown, line } = this.state;
    if (key === "ArrowLeft" || key === "Backspace") this.stepBack();
    else if (key === "ArrowRight") this.goTo(line ? shown : shown + 1, line);
    else if (key === "Home") this.goTo(0);
    else if (key === "End") this.goTo(Infinity);
    else if (key === "Escape") this.goTo(shown);
    else return false;
    return true;
  }

  private whole(): View {
    return rules.view(this.state.game);
  }

  private onBoard(): string {
    return this.state.line ?? rules.truncate(this.state.game, this.state.shown);
  }

  private goTo(moves: number, line: string | null = null): void {
    const shown = Math.max(0, Math.min(moves, this.whole().moves.length));
    if (shown === this.state.shown && line === this.state.line) return;
    this.state = { ...this.state, shown, line };
    this.show();
  }

  private stepBack(): void {
    const { shown, line } = this.state;
    if (!line) return this.goTo(shown - 1);
    const left = rules.view(line).moves.length - 1;
    this.goTo(shown, left > shown ? rules.truncate(line, left) : null);
  }

  private next(): string | undefined {
    return this.state.line ? undefined : this.whole().moves[this.state.shown]?.square;
  }

  private play(square: string): void {
    if (square === this.next()) this.goTo(this.state.shown + 1);
    else this.goTo(this.state.shown, rules.play(this.onBoard(), square));
  }

  private show(): void {
    save("review", this.state);
    const [game, { line, shown }] = [this.onBoard(), this.state];
    const draw = (scores?: Report): View =>
      this.board.draw(
        { ...this.state, game },
        { scores, next: this.next(), onPlay: (square) => this.play(square) },
      );
    const view = draw();
    announce(line ? "Your line:" : shown ? `Move ${shown}:` : "", describe(view));
    button("return").hidden = !line;
    this.drawFindings();

    this.scoring.start(async (signal) => {
      await waitUntil(Date.now() + SETTLING_TIME, signal);
      await this.weightsSettled;
      for (const time of SCORING_TIMES) {
        const report = await this.adviser.ask(
          { name: "scores", game, deadline: Date.now() + time },
          signal,
        );
        draw(report);
        if (report.exact) break;
      }
    });
  }

  private drawFindings(task?: string): void {
    const [{ moves, opening }, { shown, line }] = [this.whole(), this.state];
    const judged = [...this.judged.values()].sort((a, b) => a.ply - b.ply);
    this.graph.draw(judged, moves.length, shown, this.losing?.ply);
    if (task)
      setText("progress", moves.length ? task : "Open a game below, or try moves on the board.");
    byId("review", HTMLElement).dataset.passes = String(this.passesDone);

    const exit = judged.find((move) => move.leaves_book);
    const facts = [opening && `Opening: ${opening}.`, exit && `Move ${exit.ply} left the book.`];
    setText("review-opening", facts.filter(Boolean).join(" "));
    const coming = line ? undefined : this.judged.get(shown + 1);
    setText("verdict", coming ? verdict(coming) : "");
    button("losing").hidden = !this.losing;
    if (this.losing)
      setText(
        "losing",
        `Losing move: ${this.losing.ply}. ${this.losing.move} by ${SIDES[this.losing.color]}`,
      );
  }
}

function verdict({ ply, color, move, score, best, best_score, loss, exact }: JudgedMove): string {
  const played = `Next, move ${ply}: ${SIDES[color]} played ${move} (${scoreText(score, exact)})`;
  return loss === 0
    ? `${played}, a best move.`
    : `${played}. Best is ${best} (${scoreText(best_score, exact)}).`;
}
