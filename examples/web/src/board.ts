// The board that all views share. It is a grid for the arrow keys, with one stop for the tab key.

import { byId, element, setText } from "./dom.js";
import * as rules from "./rules.js";
import type { GameRecord, Report, View } from "./types.js";
import { nameOf, signed } from "./words.js";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Marks {
  /** Without this, the board is only to look at. */
  onPlay?: (square: string) => void;
  scores?: Report;
  /** The game went on with this square. */
  next?: string;
  /** After a click, Left and Right go through the game, and not over the squares. */
  isBrowsed?: boolean;
}

export class Board {
  private readonly grid = byId("board", HTMLElement);
  private cells: HTMLElement[] = [];
  private view: View | undefined;
  private marks: Marks = {};

  constructor() {
    this.grid.addEventListener("keydown", (event) => this.press(event));
    this.grid.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
    });
  }

  /** Takes the keys, without the ring that a single square would get. */
  focus(): void {
    this.grid.focus({ preventScroll: true });
  }

  draw(record: GameRecord, marks: Marks): View {
    const view = rules.view(record.game);
    if (view.size !== this.view?.size) this.build(view);
    [this.view, this.marks] = [view, marks];
    this.cells.forEach((cell, index) => this.drawCell(cell, view, index));
    for (const color of ["black", "white"] as const) {
      setText(`${color}-name`, nameOf(record, color));
      setText(`${color}-count`, String(view.discs[color]));
      byId(color, HTMLElement).classList.toggle("to-move", !view.result && view.turn === color);
    }
    return view;
  }

  private build({ size, squares }: View): void {
    this.cells = squares.map(({ name }, index) => {
      const cell = element("div", { role: "gridcell", "data-square": name });
      cell.tabIndex = index === (size / 2 - 1) * (size + 1) ? 0 : -1;
      if (index < size) cell.dataset.column = name.slice(0, 1);
      if (index % size === 0) cell.dataset.row = name.slice(1);
      cell.addEventListener("click", () => {
        this.pointAt(index);
        this.play(index);
      });
      return cell;
    });
    const rows = Array.from({ length: size }, (_, row) =>
      this.cells.slice(row * size, (row + 1) * size),
    );
    this.grid.style.setProperty("--size", String(size));
    this.grid.replaceChildren(...rows.map((cells) => element("div", { role: "row" }, ...cells)));
  }

  private drawCell(cell: HTMLElement, view: View, index: number): void {
    const square = view.squares[index];
    if (!square) return;
    const { scores, next, onPlay } = this.marks;
    const score = scores?.moves.find(({ move }) => move === square.name)?.score;
    const flags = {
      legal: square.legal && onPlay !== undefined,
      last: view.moves.at(-1)?.square === square.name,
      next: next === square.name,
    };
    for (const [name, isOn] of Object.entries(flags)) cell.classList.toggle(name, isOn);

    const words = [square.name, square.disc ?? "empty"];
    if (flags.legal) words.push("legal move");
    if (flags.last) words.push("last move");
    if (flags.next) words.push("played next");
    if (square.disc) {
      // A disc keeps its element, so that a change of colour turns it over.
      const disc = cell.querySelector(".disc") ?? element("span", {});
      disc.className = `disc ${square.disc}`;
      if (!disc.isConnected) cell.replaceChildren(disc);
    } else if (scores && score !== undefined) {
      const kind = scores.exact ? "proved" : "estimate";
      const rank = score === scores.moves[0]?.score ? "best" : "";
      const text = signed(score);
      cell.replaceChildren(element("span", { class: `score ${kind} ${rank}` }, text));
      words.push(`${kind} ${text}`);
    } else {
      cell.replaceChildren();
    }
    cell.ariaLabel = words.join(", ");
  }

  private play(index: number): void {
    const square = this.view?.squares[index];
    if (square?.legal) this.marks.onPlay?.(square.name);
  }

  private pointAt(index: number): void {
    this.cells.forEach((cell, place) => (cell.tabIndex = place === index ? 0 : -1));
  }

  private press(event: KeyboardEvent): void {
    const index = this.cells.findIndex((cell) => cell.tabIndex === 0);
    const [size, step] = [this.view?.size ?? 0, STEPS[event.key]];
    const isOnSquare = event.target !== this.grid;
    if (event.key === "Enter" || event.key === " ") {
      if (isOnSquare) this.play(index);
    } else if (step && !event.altKey && (isOnSquare || !this.marks.isBrowsed || step[0] === 0)) {
      const within = (place: number): number => Math.max(0, Math.min(size - 1, place));
      const wanted =
        within(Math.floor(index / size) + step[1]) * size + within((index % size) + step[0]);
      this.pointAt(wanted);
      this.cells[wanted]?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
