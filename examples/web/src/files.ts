// Games that are pasted, dropped or picked. A bad one leaves the board as it is.

import { Activity } from "./activity.js";
import { button, byId, isTyping, select } from "./dom.js";
import { complain, dismiss, SIDES } from "./messages.js";
import { restore, save } from "./storage.js";
import type { Thinker } from "./thinker.js";
import type { GameFile, NamedGame } from "./types.js";

const MOST_MEGABYTES = 4;
/** A longer menu would hold the page up. */
const MOST_GAMES = 3000;

export function listenForGames(reader: Thinker, open: (game: NamedGame) => void): void {
  const [reading, picker, menu] = [
    new Activity(),
    byId("file", HTMLInputElement),
    select("game-list"),
  ];

  const pick = (games: GameFile["games"], index: number): void => {
    if (games[index]) open(games[index]);
    menu.selectedIndex = index;
  };
  const list = (games: GameFile["games"]): void => {
    const options = games.map(({ black, white, event, opening }, index) => {
      const parts = [
        `${index + 1}. ${black ?? SIDES.black} – ${white ?? SIDES.white}`,
        event,
        opening,
      ];
      return new Option(parts.filter(Boolean).join(", "));
    });
    menu.replaceChildren(...options);
    menu.selectedIndex = -1;
    menu.onchange = () => pick(games, menu.selectedIndex);
    byId("game-list-label", HTMLElement).hidden = games.length < 2;
  };
  restore("list", list);

  const read = (name: string, source: Blob): void => {
    const refuse = (cause: unknown): void => complain(`${name} was not opened`, cause);
    if (source.size > MOST_MEGABYTES * 2 ** 20)
      return refuse(`it is larger than ${MOST_MEGABYTES} MB`);
    reading.start(async (signal) => {
      const buffer = await source.arrayBuffer().catch(refuse);
      if (!buffer) return;
      const { games, faults } = await reader.ask(
        { name: "read", bytes: new Uint8Array(buffer) },
        signal,
      );
      if (!games[0]) return refuse(faults[0] ?? "it holds no game or position");

      dismiss();
      if (games.length > MOST_GAMES)
        faults.unshift(`the list has only the first ${MOST_GAMES} of its ${games.length} games`);
      if (faults[0])
        complain(
          name,
          faults[0] + (faults.length > 1 ? ` (and ${faults.length - 1} more remarks)` : ""),
        );
      const kept = games.slice(0, MOST_GAMES);
      save("list", kept);
      list(kept);
      pick(kept, 0);
      byId("graph", SVGSVGElement).focus({ preventScroll: true });
    });
  };
  const take = (data: DataTransfer | null): void => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    if (file) read(file.name, file);
    else if (text) read("The text", new Blob([text]));
  };

  button("open-text").onclick = () =>
    read("The text", new Blob([byId("text", HTMLTextAreaElement).value]));
  button("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) read(file.name, file);
    picker.value = "";
  };
  document.addEventListener("paste", (event) => isTyping(event) || take(event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer);
  });
}
