import type { GameRecord } from "./types.js";

/** One of the things that the page does with the board. */
export interface Mode {
  /** Takes the board over. */
  enter(): void;
  /** Stops all of its work. */
  leave(): void;
  /** Its game, for sharing and reviewing. */
  record(): GameRecord;
  /** Says whether it has a use for the key. */
  press(key: string): boolean;
}
