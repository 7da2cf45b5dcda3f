// Links to a game, and files of one.

import { button, byId, element } from "./dom.js";
import { linkTo } from "./link.js";
import { announce } from "./messages.js";
import * as rules from "./rules.js";
import type { GameRecord } from "./types.js";

export function offerSharing(current: () => GameRecord): void {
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
    const isStandard = rules.view(current().game).size === 8;
    download(isStandard ? "game.pgn" : "game.ggf", `${rules.writeRecord(current())}\n`);
    if (!isStandard) announce("PGN has only the 8 × 8 board, so the game is saved as GGF.");
  };
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
