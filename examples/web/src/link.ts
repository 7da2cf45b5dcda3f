// A game's record as a link to the page.

import * as rules from "./rules.js";
import type { GameRecord } from "./types.js";

/** These are the link's names for the fields of a record. */
const TEXTS = {
  black: "black",
  white: "white",
  event: "event",
  date: "date",
  result: "result",
  termination: "ending",
} as const;
const NUMBERS = {
  margin: "margin",
  komi: "komi",
  dealt: "dealt_moves",
  random: "random_start",
} as const;

/** Every start of a game is a game too, so the link says how many moves it should have. */
export function linkTo(record: GameRecord): string {
  const fields = new URLSearchParams({ moves: String(rules.view(record.game).moves.length) });
  for (const [name, field] of Object.entries({ ...TEXTS, ...NUMBERS })) {
    if (record[field]) fields.set(name, String(record[field]));
  }
  fields.set("game", record.game);
  return new URL(`#${fields.toString()}`, location.href).href;
}

/** The part after `#` of a link to this page, wherever that is hosted, if the line is one. */
export function hashOf(line: string): string | undefined {
  return /^\s*<?(?:https?:\/\/[^\s#]+)?(#(?:moves|game|black|white)=[^\s>]*)>?\s*$/.exec(line)?.[1];
}

/** Throws if the link is damaged. */
export function recordOfLink(hash: string): GameRecord {
  const fields = new URLSearchParams(hash.slice(1));
  const [text, promised] = [fields.get("game"), fields.get("moves")];
  if (text === null) throw new Error("it holds no game, so it may be cut short");
  const { game, moves } = rules.view(text);
  if (promised !== null && promised !== String(moves.length)) {
    throw new Error(
      `it has ${moves.length} moves and should have ${promised}, so it may be cut short`,
    );
  }

  const record: GameRecord = { game };
  for (const [name, field] of Object.entries(TEXTS)) {
    if (fields.has(name)) Object.assign(record, { [field]: fields.get(name) });
  }
  for (const [name, field] of Object.entries(NUMBERS)) {
    if (fields.has(name)) record[field] = Number(fields.get(name));
    if (!Number.isFinite(record[field] ?? 0)) throw new Error(`its ${name} is no number`);
  }
  // Writing the record checks the other values.
  rules.writeRecord(record);
  return record;
}
