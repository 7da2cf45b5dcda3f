// Games that are pasted, dropped or picked. A bad one leaves the board as it is.

import { Activity } from "./activity.js";
import { button, byId, isTyping, select } from "./dom.js";
import { hashOf, recordOfLink } from "./link.js";
import { causeOf, remark } from "./messages.js";
import { Shelf } from "./shelf.js";
import type { Thinker } from "./thinker.js";
import type { GameFile, GameRecord } from "./types.js";
import { titleOf } from "./words.js";

const MOST_MEGABYTES = 4;
/** A longer menu would hold the page up. */
const MOST_GAMES = 3000;

type Opener = (record: GameRecord) => void;

/** A game from the list goes to `browse`, and the first of new files to `open`. */
export function listenForGames(reader: Thinker, browse: Opener, open: Opener): void {
  const [reading, picker, menu] = [
    new Activity(),
    byId("file", HTMLInputElement),
    select("game-list"),
  ];
  // A list can be large, and the visitor still has its files, so few are kept.
  const shelf = new Shelf<GameFile["games"]>("list", [], (games) => String(games.length), 1);

  const pick = (index: number, show: Opener): void => {
    const record = shelf.state[index];
    if (record) show(record);
    menu.selectedIndex = index;
  };
  const list = (): void => {
    const titles = shelf.state.map((game, index) => `${index + 1}. ${titleOf(game, game.opening)}`);
    menu.replaceChildren(...titles.map((title) => new Option(title)));
    menu.selectedIndex = -1;
    byId("game-list-label", HTMLElement).hidden = titles.length < 2;
  };
  list();
  menu.onchange = () => pick(menu.selectedIndex, browse);

  const read = (files: File[]): void =>
    reading.start(async (signal) => {
      const found: GameFile[] = [];
      for (const file of files) found.push(await readFile(file, reader, signal));
      signal.throwIfAborted();
      const games = found.flatMap(({ games }) => games);
      const faults = found.flatMap(({ faults }) => faults);
      if (games.length > MOST_GAMES)
        faults.unshift(`The list has only the first ${MOST_GAMES} of ${games.length} games.`);
      remark(faults);
      if (games.length === 0) return;

      shelf.begin(games.slice(0, MOST_GAMES));
      list();
      pick(0, open);
    });
  const readText = (text: string): void => read([new File([text], "The text")]);
  const take = (data: DataTransfer | null): void => {
    const text = data?.getData("text/plain");
    if (data?.files.length) read([...data.files]);
    else if (text) readText(text);
  };

  button("open-text").onclick = () => readText(byId("text", HTMLTextAreaElement).value);
  button("open-file").onclick = () => picker.click();
  picker.onchange = () => {
    read([...(picker.files ?? [])]);
    picker.value = "";
  };
  document.addEventListener("paste", (event) => isTyping(event) || take(event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer);
  });
}

/** Each fault is a sentence that names the file. */
async function readFile(file: File, reader: Thinker, signal: AbortSignal): Promise<GameFile> {
  try {
    if (file.size > MOST_MEGABYTES * 2 ** 20)
      throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
    const hashes = (await file.text())
      .trim()
      .split(/[\r\n]+/)
      .map(hashOf);
    if (hashes.every((hash) => hash !== undefined))
      return { games: hashes.map(recordOfLink), faults: [] };

    const bytes = new Uint8Array(await file.arrayBuffer());
    const { games, faults } = await reader.ask({ name: "read", bytes }, signal);
    if (!games[0] && !faults[0]) throw new Error("it holds no game or position");
    const lead = games[0] ? file.name : `${file.name} was not opened`;
    return { games, faults: faults.map((fault) => `${lead}: ${fault}.`) };
  } catch (error) {
    return { games: [], faults: [`${file.name} was not opened: ${causeOf(error)}.`] };
  }
}
