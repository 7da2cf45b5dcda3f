// Loads the module, and joins the parts of the page.

import { Board } from "./board.js";
import { fillMenus } from "./choices.js";
import { Combat } from "./combat.js";
import { button, byId, isTyping, select } from "./dom.js";
import { listenForGames } from "./files.js";
import { Library } from "./library.js";
import { recordOfLink } from "./link.js";
import { complain, remark } from "./messages.js";
import { migrate } from "./migration.js";
import type { Mode } from "./mode.js";
import { keepForOffline } from "./offline.js";
import { Play } from "./play.js";
import { Puzzles } from "./puzzles.js";
import { Review } from "./review.js";
import * as rules from "./rules.js";
import { offerSharing } from "./share.js";
import { recall, remember } from "./storage.js";
import { Thinker } from "./thinker.js";
import type { GameRecord } from "./types.js";

const NAMES = ["play", "watch", "review", "puzzles"] as const;
type Name = (typeof NAMES)[number];

function start(program: rules.Program): void {
  migrate();
  fillMenus();
  const [board, player, judge] = [new Board(), new Thinker(program), new Thinker(program)];
  player.wake();
  const library = new Library(program, [player, judge]);
  const review = new Review(board, player, judge, library);
  const modes: Record<Name, Mode> = {
    play: new Play(board, player, library),
    watch: new Combat(board, player),
    review,
    puzzles: new Puzzles(board, player, () => review.record()),
  };
  // Before that, the browser would download the largest files twice at once.
  void library.arrival.then(keepForOffline);

  let current = NAMES.find((name) => name === recall("view")) ?? "play";
  const switchTo = (wanted: Name): void => {
    modes[current].leave();
    current = wanted;
    remember("view", current);
    for (const name of NAMES) {
      byId(name, HTMLElement).hidden = name !== current;
      button(`to-${name}`).ariaPressed = String(name === current);
    }
    byId("link", HTMLElement).hidden = true;
    modes[current].enter();
  };
  const open = (record: GameRecord): void => {
    select("game-list").selectedIndex = -1;
    review.open(record);
    switchTo("review");
  };
  const openAndShow = (record: GameRecord): void => {
    open(record);
    board.focus();
    scrollTo(0, 0);
  };
  const followLink = (): void => {
    if (!location.hash) return;
    try {
      open(recordOfLink(location.hash));
    } catch (error) {
      complain("The link is damaged", error);
    }
    // A reload should come back to where the visitor is by then.
    history.replaceState(null, "", location.pathname + location.search);
  };

  for (const name of NAMES) button(`to-${name}`).onclick = () => name === current || switchTo(name);
  for (const id of ["review-play", "review-watch"]) {
    button(id).onclick = () => openAndShow(modes[current].record());
  }
  button("dismiss").onclick = () => remark([]);
  offerSharing(() => modes[current].record());
  listenForGames(new Thinker(program), open, openAndShow);
  // A button that has hidden itself would otherwise leave the keys with nobody.
  addEventListener("click", ({ target }) => {
    if (
      target instanceof Element &&
      target.matches("button, button *") &&
      !target.getClientRects().length
    )
      board.focus();
  });
  addEventListener("hashchange", followLink);
  addEventListener("keydown", (event) => {
    const isForMenu = event.target instanceof HTMLSelectElement && event.key !== "Backspace";
    if (isTyping(event) || isForMenu || event.altKey || event.ctrlKey || event.metaKey) return;
    // A held Backspace would take back a whole game.
    if (event.repeat && event.key === "Backspace") return;
    if (modes[current].press(event.key)) event.preventDefault();
  });

  switchTo(current);
  followLink();
}

rules
  .load()
  .then(start)
  .catch((error: unknown) => complain("The page could not start", error));
