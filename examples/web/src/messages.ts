// Where the page speaks, in ways that a screen reader hears too.

import { byId, setText } from "./dom.js";
import { count } from "./words.js";

export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}

export function complain(what: string, cause: unknown): void {
  remark([`${what}: ${causeOf(cause)}.`]);
}

/** Shows the first line, and lets the visitor unfold the others. With none, it closes the box. */
export function remark([first, ...others]: string[]): void {
  setText("message-text", first ?? "");
  setText("more-count", count(others.length, "more remark"));
  setText("more-text", others.join("\n"));
  const more = byId("more", HTMLDetailsElement);
  [more.hidden, more.open] = [others.length === 0, false];
  byId("message", HTMLElement).hidden = first === undefined;
}

export function announce(...sentences: string[]): void {
  setText("status", sentences.filter(Boolean).join(" "));
}
