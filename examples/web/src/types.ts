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

/** A game with all that is known about it. Links and files carry the whole of it. */
export interface GameRecord {
  game: string;
  black?: string | null;
  white?: string | null;
  event?: string | null;
  date?: string | null;
  /** This is the date for people, where the file's is a Unix time. */
  readable_date?: string | null;
  /** The result on record may differ from that on the board. */
  result?: Color | "draw" | null;
  /** This is Black's, komi included. */
  margin?: number | null;
  ending?: "resignation" | "time" | "agreement" | null;
  komi?: number | null;
  /** So many first moves were dealt to the players, and not chosen by them. */
  dealt_moves?: number;
  random_start?: number | null;
}

export interface GameFile {
  games: (GameRecord & { opening?: string | null })[];
  faults: string[];
}

export interface BookMove {
  move: string;
  score: number;
  opening: string | null;
}

export interface Puzzle {
  ply: number;
  played: string;
  answer: string;
  task: string;
  best_score: boolean;
}

export interface Defence {
  state: "open" | "solved" | "missed";
  reply?: string;
}

/** The files that make the engine strong. */
export interface Knowledge {
  weights: Uint8Array;
  book: Uint8Array;
}

/** An infinite lead is null. */
export type Elo = Record<"estimate" | "low" | "high", number | null>;

/** What a worker can be asked. A deadline is a moment of `Date.now`. */
export interface Calls {
  choose: { ask: { game: string; player: string; seed: number; deadline: number }; answer: string };
  scores: { ask: { game: string; deadline: number }; answer: Report };
  deal: { ask: { size: number; seed: number }; answer: string };
  review: { ask: { record: GameRecord; pass: number }; answer: JudgedMove[] };
  puzzles: { ask: { record: GameRecord }; answer: Puzzle[] };
  defend: { ask: { start: string; attempt: string; bestScore: boolean }; answer: Defence };
  check: { ask: Knowledge; answer: void };
  read: { ask: { bytes: Uint8Array }; answer: GameFile };
}

export type Question = { [Name in keyof Calls]: { name: Name } & Calls[Name]["ask"] }[keyof Calls];

export interface Setup {
  name: "setup";
  module: WebAssembly.Module;
  knowledge: Knowledge | undefined;
}

export type Reply = { answer: unknown } | { progress: JudgedMove } | { error: string };
