// Games and scores, put into words.

import type { Color, GameRecord, View } from "./types.js";

export const SIDES: Record<Color, string> = { black: "Black", white: "White" };
export const YOU = "You";

const ENDINGS = { resignation: "by resignation", time: "on time", agreement: "by agreement" };

export function other(side: Color): Color {
  return side === "black" ? "white" : "black";
}

export function nameOf(record: GameRecord, side: Color): string {
  return record[side] || SIDES[side];
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** The last move, any pass, and the result or whose turn it is. */
export function describe(view: View, record: GameRecord): string {
  const last = view.moves.at(-1);
  const sentences = last ? [`${SIDES[last.color]} played ${last.square}.`] : [];
  if (view.passed) sentences.push(`${SIDES[view.passed]} has no move and passes.`);
  sentences.push(view.result ? resultOnBoard(view, record) : `${SIDES[view.turn]} to move.`);
  return sentences.join(" ");
}

export function resultOnBoard({ result, discs, size }: View, record: GameRecord): string {
  const winner = result?.winner;
  const [more, fewer] = [discs[winner ?? "black"], discs[other(winner ?? "black")]];
  if (record.result && (record.result !== (winner ?? "draw") || record.ending))
    return `The board has ${discs.black} to ${discs.white}. ${resultOnRecord(record)}.`;
  if (!winner) return `The game is a draw, ${more} to ${fewer}.`;

  const [name, empty] = [nameOf(record, winner), size * size - more - fewer];
  const won = `${name} ${name === YOU ? "win" : "wins"}, ${more} to ${fewer}.`;
  const squares = count(empty, "empty square");
  return empty ? `${won} The winner gets the ${squares}, for ${more + empty} to ${fewer}.` : won;
}

export function resultOnRecord(record: GameRecord): string {
  const { result, margin, ending } = record;
  if (!result) return "";
  const who = result === "draw" ? "A draw" : `${nameOf(record, result)} won`;
  if (ending) return `${who} ${ENDINGS[ending]}`;
  return margin ? `${who} by ${count(Math.abs(margin), "disc")}` : who;
}

/** The result, the event, the date and the komi, as far as they are known. */
export function factsOf(record: GameRecord): string[] {
  const { event, date, readable_date, komi } = record;
  const facts = [resultOnRecord(record), event, readable_date ?? date, komi && `komi ${komi}`];
  return facts.filter(Boolean).map(String);
}

export function titleOf(record: GameRecord, ...more: (string | null | undefined)[]): string {
  const players = `${nameOf(record, "black")} – ${nameOf(record, "white")}`;
  return [players, ...factsOf(record), ...more].filter(Boolean).join(", ");
}

export function signed(value: number, decimals = 0): string {
  const digits = Number.isFinite(value) ? Math.abs(value).toFixed(decimals) : "∞";
  return Number(digits) === 0 ? digits : (value < 0 ? "−" : "+") + digits;
}

export function scoreText(score: number, exact: boolean): string {
  return exact ? signed(score) : `about ${signed(score, 1)}`;
}
