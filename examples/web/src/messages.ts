// What the page says, in words that a screen reader hears too.

import { byId, setText } from "./dom.js";
import type { Color, View } from "./types.js";

export const SIDES: Record<Color, string> = { black: "Black", white: "White" };

export function complain(what: string, cause: unknown): void {
  const text = cause instanceof Error ? cause.message : String(cause);
  setText("message-text", `${what}: ${text}.`);
  byId("message", HTMLElement).hidden = false;
}

export function dismiss(): void {
  byId("message", HTMLElement).hidden = true;
}

export function announce(...sentences: string[]): void {
  setText("status", sentences.filter(Boolean).join(" "));
}

/** The last move, any pass, and the result or whose turn it is. */
export function describe({ moves, passed, result, turn, discs }: View): string {
  const last = moves.at(-1);
  const sentences = last ? [`${SIDES[last.color]} played ${last.square}.`] : [];
  if (passed) sentences.push(`${SIDES[passed]} has no move and passes.`);
  if (!result) sentences.push(`${SIDES[turn]} to move.`);
  else if (!result.winner) sentences.push(`The game is a draw, ${discs.black} to ${discs.white}.`);
  else sentences.push(`${SIDES[result.winner]} wins by ${result.margin}.`);
  return sentences.join(" ");
}

export function signed(value: number, decimals = 0): string {
  const digits = Number.isFinite(value) ? Math.abs(value).toFixed(decimals) : "∞";
  return Number(digits) === 0 ? digits : (value < 0 ? "−" : "+") + digits;
}

export function scoreText(score: number, exact: boolean): string {
  return exact ? signed(score) : `about ${signed(score, 1)}`;
}
