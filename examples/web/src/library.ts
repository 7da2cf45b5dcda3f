// The weights and the book, which arrive after the board can be played.

import { button, byId, element, setText } from "./dom.js";
import { OpeningBook } from "./generated/engine.js";
import { causeOf } from "./messages.js";
import { fetchBytes, type Program } from "./rules.js";
import { Thinker } from "./thinker.js";
import type { BookMove } from "./types.js";
import { signed } from "./words.js";

export class Library {
  /** This waits through any failures, until the thinkers have both files. */
  readonly arrival: Promise<void>;
  private book: OpeningBook | undefined;

  constructor(program: Program, thinkers: Thinker[]) {
    this.arrival = this.fetchUntilDone(program, thinkers);
  }

  /** Only the standard board has a use for the files. */
  isReadyFor(size: number): boolean {
    return size !== 8 || this.book !== undefined;
  }

  async waitFor(size: number, signal: AbortSignal): Promise<void> {
    if (!this.isReadyFor(size)) await this.arrival;
    signal.throwIfAborted();
  }

  /** Lists the book's moves after a game as buttons. Without a game, it hides the list. */
  drawBook(id: string, game: string | undefined, onPlay: (square: string) => void): void {
    const listed = game === undefined ? undefined : this.book?.moves(game);
    const rows = (JSON.parse(listed ?? "[]") as BookMove[]).map(({ move, score, opening }) => {
      const cells = [move, signed(score, 1), opening ?? ""].map((text) =>
        element("span", {}, text),
      );
      const row = element("button", {}, ...cells);
      row.onclick = () => onPlay(move);
      return row;
    });
    const list = byId(id, HTMLElement);
    list.replaceChildren(element("h2", {}, "The book's moves"), ...rows);
    list.hidden = rows.length === 0;
  }

  private async fetchUntilDone(program: Program, thinkers: Thinker[]): Promise<void> {
    const retry = button("retry");
    while (!this.book) {
      retry.hidden = true;
      setText("loading", "The engine is still loading, and plays weakly until then.");
      try {
        await this.fetch(program, thinkers);
      } catch (error) {
        const cause = causeOf(error);
        setText("loading", `The engine's weights and book did not load, so it is weak: ${cause}.`);
        retry.hidden = false;
        await new Promise((wake) => (retry.onclick = window.ononline = wake));
      }
    }
    setText("loading", "");
  }

  private async fetch(program: Program, thinkers: Thinker[]): Promise<void> {
    const [weights, book] = await Promise.all([
      fetchBytes("network.weights"),
      fetchBytes("openings.book"),
    ]);
    const checker = new Thinker(program);
    await checker
      .ask({ name: "check", weights, book }, new AbortController().signal)
      .finally(() => checker.dismiss());
    for (const thinker of thinkers) thinker.learn({ weights, book });
    this.book = new OpeningBook(book);
  }
}
