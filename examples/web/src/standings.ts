// The table of a combat.

import { byId, element, setText } from "./dom.js";
import * as rules from "./rules.js";
import { signed } from "./words.js";

/** A finished game has the first player's margin, and the discs of both. */
export interface Result {
  margin: number;
  discs: [number, number];
}

export function drawStandings(names: [string, string], results: Result[]): void {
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
    return element("tr", {}, element("th", { scope: "row" }, names[index]), ...cells);
  });
  byId("standings", HTMLElement).replaceChildren(...rows);

  const [low, high] = [elo?.low ?? -Infinity, elo?.high ?? Infinity].map((end) => signed(end));
  setText(
    "interval",
    elo
      ? `With 95% confidence, ${names[0]}'s lead is ${low} to ${high} Elo.`
      : "Elo needs a pair of games.",
  );
}

/** Who has more points, where a draw is half a point each. */
export function summary(names: [string, string], results: Result[]): string {
  const first = results.reduce((sum, { margin }) => sum + (Math.sign(margin) + 1) / 2, 0);
  const second = results.length - first;
  if (first === second) return `${names[0]} and ${names[1]} are level, ${first} to ${second}.`;
  const [more, fewer] = [Math.max(first, second), Math.min(first, second)];
  return `${names[first > second ? 0 : 1]} is ahead on points, ${more} to ${fewer}.`;
}
