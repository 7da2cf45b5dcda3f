// The stored games, combats or reviews, of which a tab has one in hand.
//
// Each has a key of its own. A tab writes to a key only if that still holds what the tab last saw
// there, and else to a new one, so no tab overwrites another's work.

import { complain } from "./messages.js";
import { read, sharedKeys, write } from "./storage.js";

const MOST_KEPT = 100;

export interface Entry<State> {
  key: string;
  time: number;
  state: State;
}

export class Shelf<State> {
  /** This is called when the visitor has gone back to an earlier state. */
  onOpen = (): void => {};
  private held: Entry<State>;
  private before: Entry<State> | undefined;
  private hasComplained = false;

  /** `titleOf` gives null for a state that is not worth keeping, and throws for a damaged one. */
  constructor(
    private readonly kind: string,
    blank: State,
    private readonly titleOf: (state: State) => string | null,
    private readonly mostKept = MOST_KEPT,
  ) {
    this.held = newEntry(kind, blank);
    const own = read("sessionStorage", prefix(kind)) as Entry<State> | undefined;
    const found = own ?? this.entries()[0];
    try {
      if (found) titleOf(found.state);
      this.held = found ?? this.held;
    } catch (error) {
      complain(`The stored ${kind} could not be read`, error);
    }
    write("sessionStorage", prefix(kind), this.held);
  }

  get state(): State {
    return this.held.state;
  }

  get canUndo(): boolean {
    return this.before !== undefined;
  }

  /** Changes the state in hand. */
  update(state: State): void {
    if (!isSame(state, this.state)) this.store(this.held, state);
  }

  /** The same for a change that loses something. A run of those is undone at once. */
  cut(state: State): void {
    this.before ??= this.held;
    this.update(state);
  }

  /** Shelves the state in hand, and takes a new one. */
  begin(state: State): void {
    if (this.title(this.held) === null) return this.update(state);
    this.before = this.held;
    this.store(newEntry(this.kind, state), state);
    this.prune();
  }

  /** The visitor has gone on, so the last change stands. */
  settle(): void {
    this.before = undefined;
  }

  undo(): void {
    if (this.before) this.open(this.before);
  }

  open(entry: Entry<State>): void {
    this.settle();
    this.store(entry.key === this.held.key ? this.held : entry, entry.state);
    this.onOpen();
  }

  /** The others that are worth opening, the latest first. */
  earlier(): (Entry<State> & { title: string })[] {
    return this.entries().flatMap((entry) => {
      const title = this.title(entry);
      return title !== null && entry.key !== this.held.key ? { ...entry, title } : [];
    });
  }

  private entries(): Entry<State>[] {
    const entries = sharedKeys(prefix(this.kind)).map((key) => read("localStorage", key));
    return (entries.filter(Boolean) as Entry<State>[]).sort((a, b) => b.time - a.time);
  }

  private title({ state }: Entry<State>): string | null {
    try {
      return this.titleOf(state);
    } catch {
      return null;
    }
  }

  private store(seen: Entry<State>, state: State): void {
    const stored = read("localStorage", seen.key) as Entry<State> | undefined;
    const isOurs = stored === undefined || isSame(stored.state, seen.state);
    this.held = isOurs ? { key: seen.key, time: Date.now(), state } : newEntry(this.kind, state);
    write("sessionStorage", prefix(this.kind), this.held);
    if (!write("localStorage", this.held.key, this.held) && !this.hasComplained) {
      this.hasComplained = true;
      complain(
        `The ${this.kind} lasts only while this tab is open`,
        "the browser will not store it",
      );
    }
  }

  private prune(): void {
    const surplus = this.entries().slice(this.mostKept);
    for (const { key } of surplus) localStorage.removeItem(key);
  }
}

/** Puts a state on a shelf that no tab has opened yet, and says whether the browser took it. */
export function shelve(kind: string, state: unknown): boolean {
  const entry = newEntry(kind, state);
  return write("localStorage", entry.key, entry);
}

function prefix(kind: string): string {
  return `reversi.2.${kind}.`;
}

function newEntry<State>(kind: string, state: State): Entry<State> {
  return { key: prefix(kind) + Math.random().toString(36).slice(2), time: Date.now(), state };
}

function isSame(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
