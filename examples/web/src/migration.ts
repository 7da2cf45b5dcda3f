// Version 1 of the storage had one key for each kind of state. This moves those onto the shelves.

import { shelve } from "./shelf.js";
import { read, recall } from "./storage.js";

const CONVERSIONS: Record<string, (old: unknown) => unknown> = {
  // Its players were whatever the menus said.
  game: (game) => ({
    game,
    opponent: recall("opponent") ?? "engine:skill=5",
    side: recall("side") ?? "black",
    dealt: 0,
  }),
  review: (old) => {
    const { shown, line, ...record } = old as Record<string, unknown>;
    return { record, shown, line };
  },
  combat: (old) => old,
  list: (old) => old,
};

export function migrate(): void {
  for (const [kind, convert] of Object.entries(CONVERSIONS)) {
    const key = `reversi.1.${kind}`;
    const old = read("localStorage", key);
    if (old && shelve(kind, convert(old))) localStorage.removeItem(key);
  }
}
