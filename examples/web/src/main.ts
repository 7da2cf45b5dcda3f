// Loads the module, and joins the parts of the page.

import { Board } from "./board.js";
import { fillMenus } from "./choices.js";
import { Combat } from "./combat.js";
import { button, byId, isTyping, select, setText } from "./dom.js";
import { listenForGames } from "./files.js";
import { complain, dismiss } from "./messages.js";
import type { Mode } from "./mode.js";
import { Play } from "./play.js";
import { Review } from "./review.js";
import * as rules from "./rules.js";
import { gameOfLink, offerSharing } from "./share.js";
import { rememberChoices, restore, save } from "./storage.js";
import { Thinker } from "./thinker.js";
import type { NamedGame } from "./types.js";

const NAMES = ["play", "watch", "review"] as const;
type Name = (typeof NAMES)[number];

/** Until the weights arrive, the thinkers use a simple evaluator. */
async function fetchWeights(thinkers: Thinker[]): Promise<void> {
  try {
    setText("loading", "The engine is still loading, and plays weakly until then.");
    const weights = new Uint8Array(await rules.fetchBytes("network.weights"));
    for (const thinker of thinkers) thinker.setWeights(weights);
  } catch (error) {
    complain("The engine's weights did not arrive, so it is much weaker", error);
  }
  setText("loading", "");
}

function start(module: WebAssembly.Module): void {
  fillMenus();
  rememberChoices();
  const [board, player, judge] = [new Board(), new Thinker(module), new Thinker(module)];
  const review = new Review(board, player, judge, fetchWeights([player, judge]));
  const modes: Record<Name, Mode> = {
    play: new Play(board, player),
    watch: new Combat(board, player),
    review,
  };

  let current: Name = "play";
  const switchTo = (wanted: Name): void => {
    modes[current].leave();
    current = wanted;
    save("view", current);
    for (const name of NAMES) {
      byId(name, HTMLElement).hidden = name !== current;
      button(`to-${name}`).ariaPressed = String(name === current);
    }
    byId("link", HTMLElement).hidden = true;
    modes[current].enter();
  };
  const open = (game: NamedGame): void => {
    select("game-list").selectedIndex = -1;
    review.open(game);
    switchTo("review");
  };
  const followLink = (): void => {
    if (!location.hash) return;
    try {
      open(gameOfLink(location.hash));
    } catch (error) {
      complain("The link is damaged", error);
    }
    // A reload should come back to where the visitor is by then.
    history.replaceState(null, "", location.pathname + location.search);
  };

  for (const name of NAMES) button(`to-${name}`).onclick = () => name === current || switchTo(name);
  for (const id of ["review-play", "review-watch"]) {
    button(id).onclick = () => {
      open(modes[current].game());
      byId("graph", SVGSVGElement).focus({ preventScroll: true });
    };
  }
  button("dismiss").onclick = dismiss;
  offerSharing(() => modes[current].game());
  listenForGames(new Thinker(module), open);
  addEventListener("hashchange", followLink);
  addEventListener("keydown", (event) => {
    const isForMenu = event.target instanceof HTMLSelectElement && event.key !== "Backspace";
    if (isTyping(event) || isForMenu || event.altKey || event.ctrlKey || event.metaKey) return;
    if (modes[current].press(event.key)) event.preventDefault();
  });

  restore<Name>("view", (name) => (current = NAMES.includes(name) ? name : current));
  switchTo(current);
  followLink();
}

rules
  .load()
  .then(start)
  .catch((error: unknown) => complain("The page could not start", error));
