// Links to a game, and files of one.

import { button, byId, element } from "./dom.js";
import { announce } from "./messages.js";
import * as rules from "./rules.js";
import type { NamedGame } from "./types.js";

/** Every start of a game is a game too, so the link says how many moves it should have. */
function linkTo({ game, black, white }: NamedGame): string {
  const fields = new URLSearchParams({ moves: String(rules.view(game).moves.length) });
  if (black) fields.set("black", black);
  if (white) fields.set("white", white);
  fields.set("game", game);
  return new URL(`#${fields.toString()}`, location.href).href;
}

/** Throws if the link is damaged. */
export function gameOfLink(hash: string): NamedGame {
  const fields = new URLSearchParams(hash.slice(1));
  const [text, promised] = [fields.get("game"), fields.get("moves")];
  if (text === null) throw new Error("it holds no game");
  const { game, moves } = rules.view(text);
  if (promised !== null && promised !== String(moves.length)) {
    throw new Error(
      `it has ${moves.length} moves and should have ${promised}, so it may be cut short`,
    );
  }
  return { game, black: fields.get("black"), white: fields.get("white") };
}

export function offerSharing(current: () => NamedGame): void {
  button("copy-link").onclick = async () => {
    const field = byId("link", HTMLInputElement);
    [field.value, field.hidden] = [linkTo(current()), false];
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      announce("The link is copied.");
    } catch {
      announce("The link is selected, ready to copy.");
    }
  };
  button("save-transcript").onclick = () => download("game.txt", `${current().game}\n`);
  button("save-picture").onclick = () => download("game.svg", rules.picture(current().game));
  button("save-record").onclick = () => {
    const { game, black, white } = current();
    const isStandard = rules.view(game).size === 8;
    download(isStandard ? "game.pgn" : "game.ggf", `${rules.writeRecord(game, black, white)}\n`);
    if (!isStandard) announce("PGN has only the 8 × 8 board, so the game is saved as GGF.");
  };
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
