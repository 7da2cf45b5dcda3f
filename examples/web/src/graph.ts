// Black's score over a game.

import { byId, shape } from "./dom.js";
import type { JudgedMove } from "./types.js";

// These match the graph's viewBox.
const [WIDTH, HEIGHT] = [400, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, WIDTH - 8, 8, HEIGHT - 20];

export class Graph {
  private readonly svg = byId("graph", SVGSVGElement);
  private length = 0;

  constructor(onPick: (moves: number) => void) {
    const pick = (event: PointerEvent): void => {
      const { left, width } = this.svg.getBoundingClientRect();
      const share = (((event.clientX - left) * WIDTH) / width - LEFT) / (RIGHT - LEFT);
      if (event.buttons === 1) onPick(Math.round(share * this.length));
    };
    this.svg.addEventListener("pointerdown", pick);
    this.svg.addEventListener("pointermove", pick);
  }

  /** `judged` is in the order of the game, and may lack the first moves. */
  draw(judged: JudgedMove[], length: number, shown: number, losing: number | undefined): void {
    this.length = length;
    const value = ({ color, score }: JudgedMove): number => (color === "black" ? score : -score);
    const reach = 8 * Math.ceil(Math.max(1, ...judged.map((move) => Math.abs(value(move)))) / 8);
    const x = (ply: number): number => LEFT + ((RIGHT - LEFT) * ply) / Math.max(1, length);
    const y = (score: number): number => (TOP + BOTTOM - ((BOTTOM - TOP) * score) / reach) / 2;
    const points = (moves: JudgedMove[]): string =>
      moves.map((move) => `${x(move.ply)},${y(value(move))}`).join(" ");

    const estimated = judged.findLastIndex(({ exact }) => !exact) + 1;
    const [first, proved] = [judged[0]?.ply ?? length, judged[estimated]?.ply ?? length];
    const tick = length > 100 ? 50 : 10;
    const ticks = Array.from({ length: Math.floor(length / tick) + 1 }, (_, index) => index * tick);
    const dots = judged.filter(({ mistake, ply }) => mistake || ply === losing);
    this.svg.replaceChildren(
      shape("rect", {
        class: "zone",
        x: x(proved),
        y: TOP,
        width: RIGHT - x(proved),
        height: BOTTOM - TOP,
      }),
      ...[-reach, -reach / 2, 0, reach / 2, reach].flatMap((score) => [
        shape("line", {
          class: score ? "rule" : "axis",
          x1: LEFT,
          x2: RIGHT,
          y1: y(score),
          y2: y(score),
        }),
        shape("text", { x: LEFT - 5, y: y(score) + 3.5, "text-anchor": "end" }, String(score)),
      ]),
      ...ticks.map((ply) =>
        shape("text", { x: x(ply), y: HEIGHT - 5, "text-anchor": "middle" }, String(ply)),
      ),
      shape("polygon", {
        class: "area",
        points: `${x(first)},${y(0)} ${points(judged)} ${RIGHT},${y(0)}`,
      }),
      shape("polyline", { class: "estimate", points: points(judged.slice(0, estimated + 1)) }),
      shape("polyline", { class: "proved", points: points(judged.slice(estimated)) }),
      shape("line", { class: "cursor", x1: x(shown), x2: x(shown), y1: TOP, y2: BOTTOM }),
      ...dots.map((move) => {
        const [kind, r] = move.ply === losing ? ["losing", 5] : ["mistake", 3];
        return shape("circle", { class: kind, cx: x(move.ply), cy: y(value(move)), r });
      }),
    );
    this.svg.ariaValueMax = String(length);
    this.svg.ariaValueNow = String(shown);
    this.svg.ariaValueText = `after ${shown} of ${length} moves`;
  }
}
