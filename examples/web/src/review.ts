// Going through a game, and trying other lines.

import { Activity, waitUntil } from "./activity.js";
import type { Board } from "./board.js";
import { button, byId, setText } from "./dom.js";
import { offerEarlier } from "./earlier.js";
import { Graph } from "./graph.js";
import type { Library } from "./library.js";
import { announce } from "./messages.js";
import type { Mode } from "./mode.js";
import * as rules from "./rules.js";
import { Shelf } from "./shelf.js";
import type { Thinker } from "./thinker.js";
import type { GameRecord, JudgedMove, Report, View } from "./types.js";
import { count, describe, factsOf, scoreText, SIDES, titleOf } from "./words.js";

const PASSES = ["A first look…", "Looking deeper…", "Solving the endgame…"];
/** The scores on the squares are searched for each of these times in turn, until they are proved. */
const SCORING_TIMES = [150, 1500, 15000];
/** Stepping quickly through a game starts no search. */
const SETTLING_TIME = 120;

interface Place {
  /** The board shows the game after this many moves. */
  shown: number;
  /** This is the visitor's own line from there, as a whole game. */
  line: string | null;
}

interface State extends Place {
  record: GameRecord;
  /** The visitor has left this line, and may want it back. */
  left?: Place;
}

export class Review implements Mode {
  private readonly shelf = new Shelf("review", atStart({ game: rules.newGame(8) }), title);
  /** The findings are for this record, in JSON. */
  private subject = "";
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
    private readonly library: Library,
  ) {
    offerEarlier("earlier-reviews", this.shelf);
    this.shelf.onOpen = () => this.enter();
    for (const step of document.querySelectorAll<HTMLButtonElement>("button[data-key]")) {
      step.onclick = () => this.press(step.dataset.key ?? "");
    }
    button("losing").onclick = () => this.goTo((this.losing?.ply ?? 1) - 1);
    button("resume-line").onclick = () => this.goTo(this.state.left?.shown, this.state.left?.line);
    button("adopt-line").onclick = () => {
      const game = this.onBoard();
      this.shelf.begin({ ...atStart({ game }), shown: rules.view(game).moves.length });
      this.enter();
    };
  }

  /** Call `enter` after this. */
  open(record: GameRecord): void {
    if (JSON.stringify(record) === JSON.stringify(this.state.record)) this.keepPlace(0, null);
    else this.shelf.begin(atStart(record));
  }

  enter(): void {
    const { record } = this.state;
    if (this.subject !== JSON.stringify(record)) {
      [this.subject, this.losing, this.passesDone] = [JSON.stringify(record), undefined, 0];
      this.judged.clear();
    }
    this.show();
    this.judging.start(async (signal) => {
      this.drawFindings("The review waits for the engine's weights and book.");
      await this.library.waitFor(this.whole().size, signal);
      for (const task of PASSES.slice(this.passesDone)) {
        signal.throwIfAborted();
        const question = { name: "review", record, pass: this.passesDone } as const;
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
    byId("line-note", HTMLElement).hidden = true;
  }

  /** A line is not the game, unless there is nothing but the line. */
  record(): GameRecord {
    const { record, line } = this.state;
    return line && this.whole().moves.length === 0 ? { game: line } : record;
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

  private get state(): State {
    return this.shelf.state;
  }

  private whole(): View {
    return rules.view(this.state.record.game);
  }

  private onBoard(): string {
    return this.state.line ?? rules.truncate(this.state.record.game, this.state.shown);
  }

  private goTo(moves = 0, line: string | null = null): void {
    const shown = Math.max(0, Math.min(moves, this.whole().moves.length));
    if (shown === this.state.shown && line === this.state.line) return;
    this.keepPlace(shown, line);
    this.show();
  }

  private keepPlace(shown: number, line: string | null): void {
    const here = { shown: this.state.shown, line: this.state.line };
    const left = here.line && !line ? here : this.state.left;
    this.shelf.update({ ...this.state, shown, line, left });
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
    const [game, { record, line, shown, left }] = [this.onBoard(), this.state];
    // A line of one's own is nobody's game, so it has no names.
    const shownRecord = line ? { game } : { ...record, game };
    const onPlay = (square: string): void => this.play(square);
    const draw = (scores?: Report): View =>
      this.board.draw(shownRecord, { scores, next: this.next(), onPlay, isBrowsed: true });
    const view = draw();
    announce(line ? "Your line:" : shown ? `Move ${shown}:` : "", describe(view, shownRecord));
    button("return").hidden = button("adopt-line").hidden = !line;
    button("resume-line").hidden = Boolean(line) || !left;
    byId("line-note", HTMLElement).hidden = !line || this.record() !== record;
    setText("record", factsOf(record).join(" · "));
    this.library.drawBook("review-book", game, onPlay);
    this.drawFindings();

    this.scoring.start(async (signal) => {
      await waitUntil(Date.now() + SETTLING_TIME, signal);
      await this.library.waitFor(view.size, signal);
      this.library.drawBook("review-book", game, onPlay);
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
    button("losing").hidden = !this.losing || line !== null;
    if (this.losing)
      setText(
        "losing",
        `Losing move: ${this.losing.ply}. ${this.losing.move} by ${SIDES[this.losing.color]}`,
      );
  }
}

function atStart(record: GameRecord): State {
  return { record, shown: 0, line: null };
}

function title({ record, line, left }: State): string | null {
  const [{ game, moves, opening }, own] = [rules.view(record.game), line ?? left?.line];
  if (game === rules.newGame(8) && !own) return null;
  const tried = own && `a line of ${count(rules.view(own).moves.length, "move")}`;
  return titleOf(record, opening, count(moves.length, "move"), tried);
}

function verdict({ ply, color, move, score, best, best_score, loss, exact }: JudgedMove): string {
  const played = `Next, move ${ply}: ${SIDES[color]} played ${move} (${scoreText(score, exact)})`;
  return loss === 0
    ? `${played}, a best move.`
    : `${played}. Best is ${best} (${scoreText(best_score, exact)}).`;
}
