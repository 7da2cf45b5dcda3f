// The list by which the visitor goes back to what is on a shelf.

import { byId, element } from "./dom.js";
import type { Shelf } from "./shelf.js";

export function offerEarlier<State>(id: string, shelf: Shelf<State>): void {
  const [fold, list] = [byId(id, HTMLDetailsElement), element("div", { class: "rows" })];
  fold.append(list);
  const draw = (): void => {
    const rows = (fold.open ? shelf.earlier() : []).map((entry) => {
      const time = new Date(entry.time).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const row = element("button", {}, entry.title, element("small", {}, time));
      row.onclick = () => {
        fold.open = false;
        shelf.open(entry);
      };
      return row;
    });
    list.replaceChildren(...(rows.length || !fold.open ? rows : ["There are none yet."]));
  };
  fold.ontoggle = draw;
  // The visitor may have unfolded it while the page was loading.
  draw();
}
