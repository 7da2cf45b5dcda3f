// The JSON of the module in `engine`. A game is its transcript, and a square is its name.

export type Color = "black" | "white";

export interface View {
  game: string;
  size: number;
  /** The squares go row by row, from a1. */
  squares: { name: string; disc: Color | null; legal: boolean }[];
  /** Passes are left out. */
  moves: { square: string; color: Color }[];
  turn: Color;
  discs: Record<Color, number>;
  /** This side has just had to pass. */
  passed: Color | null;
  result: { winner: Color | null; margin: number } | null;
  opening: string | null;
}

export interface Report {
  exact: boolean;
  moves: { move: string; score: number }[];
}

/** A line of `reversi analyze --json`. */
export interface JudgedMove {
  ply: number;
  color: Color;
  move: string;
  score: number;
  best: string;
  best_score: number;
  loss: number;
  exact: boolean;
  mistake: boolean;
  losing_move: boolean;
  leaves_book: boolean;
}

export interface NamedGame {
  game: string;
  black: string | null;
  white: string | null;
}

export interface GameFile {
  games: (NamedGame & { event: string | null; opening: string | null })[];
  faults: string[];
}

/** An infinite lead is null. */
export type Elo = Record<"estimate" | "low" | "high", number | null>;

/** What a worker can be asked. A deadline is a moment of `Date.now`. */
export interface Calls {
  choose: { ask: { game: string; player: string; seed: number; deadline: number }; answer: string };
  scores: { ask: { game: string; deadline: number }; answer: Report };
  review: { ask: { game: string; pass: number }; answer: JudgedMove[] };
  read: { ask: { bytes: Uint8Array }; answer: GameFile };
}

export type Question = { [Name in keyof Calls]: { name: Name } & Calls[Name]["ask"] }[keyof Calls];

export interface Setup {
  name: "setup";
  module: WebAssembly.Module;
  weights: Uint8Array | undefined;
}

export type Reply =
  { answer: unknown } | { progress: JudgedMove } | { error: string } | { badWeights: string };
