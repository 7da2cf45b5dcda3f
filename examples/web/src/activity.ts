// Work in the background that the visitor's next action calls off.

import { complain } from "./messages.js";

/** This is long enough to see your own move before the reply turns it over. */
export const PAUSE = 600;

export class Activity {
  private controller = new AbortController();

  /** Stops the earlier work, and starts this. */
  start(work: (signal: AbortSignal) => Promise<void>): void {
    this.stop();
    const { signal } = this.controller;
    work(signal).catch((error: unknown) => {
      if (!signal.aborted) complain("The engine has failed", error);
    });
  }

  stop(): void {
    this.controller.abort();
    this.controller = new AbortController();
  }
}

/** Waits until a moment of `Date.now`, and fails if the work was called off meanwhile. */
export async function waitUntil(moment: number, signal: AbortSignal): Promise<void> {
  if (moment > Date.now()) await new Promise((wake) => setTimeout(wake, moment - Date.now()));
  signal.throwIfAborted();
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 31);
}
