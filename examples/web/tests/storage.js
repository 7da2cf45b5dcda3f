import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  arrive,
  discs,
  enter,
  newTab,
  paste,
  plates,
  reopen,
  saved,
  says,
  url,
  visit,
} from "./visitor.js";

visit("each tab keeps its own game, combat and review", async (first) => {
  await first.selectOption("#opponent", "person");
  await enter(first, "f5d6");
  const second = await newTab(first);
  await first.bringToFront();
  await enter(first, "c3d3");
  await paste(first, "f5f6e6");
  await first.locator('#graph[aria-valuemax="3"]').waitFor();
  await first.click("#to-watch");
  await first.click("#run");
  await first.click("#to-play");

  await second.bringToFront();
  for (const view of ["watch", "review", "play"]) await second.click(`#to-${view}`);
  const third = await newTab(first);
  await says(third, "White played d3");
  await third.click("#to-watch");
  await says(third, "Game 1 of 10, paused");
  await third.click("#to-review");
  await third.locator('#graph[aria-valuemax="3"]').waitFor();

  await second.bringToFront();
  await enter(second, "c5");
  for (const [tab, last] of [
    [first, "White played d3"],
    [second, "Black played c5"],
  ]) {
    await tab.bringToFront();
    await tab.reload();
    await says(tab, last);
  }
  await first.close();
  await reopen(second, "games", "4 moves");
  await says(second, "White played d3");
});

// Each file is what that version of the page left in `localStorage` after the same visit.
for (const version of [1, 2]) {
  visit(
    `what version ${version} stored opens whole`,
    async (page) => {
      const stored = readFileSync(new URL(`golden/storage-${version}.json`, import.meta.url));
      await page.goto(`${url}icon.svg`);
      await page.evaluate((items) => Object.assign(localStorage, items) && 0, JSON.parse(stored));
      await arrive(page);
      await page.reload();
      await says(page, "Your line: Black played c3");
      await page.click("#return");
      assert.deepEqual(await plates(page), ["First", "Second"]);
      assert.equal(await saved(page, "#save-transcript"), "f5d6c4d3\n");
      await page.selectOption("#game-list", { index: 1 });
      await says(page, "Spring Open", "#record");

      await page.click("#to-play");
      await says(page, "White to move");
      assert.deepEqual([await plates(page), (await discs(page)).length], [["Greedy", "You"], 7]);
      assert.equal(await page.locator("[data-square]").count(), 36);
      await page.click("#to-watch");
      await says(page, "ended after 2 of 2 games");
      assert.equal(await page.isVisible("#message"), false);
    },
    { start: null },
  );
}

visit("a link of version 1 opens whole", async (page) => {
  await arrive(page, `${url}#moves=2&black=A+%26+B&white=You&game=f5d6`);
  await says(page, "A & B", "#black-name");
  assert.equal(await saved(page, "#save-transcript"), "f5d6\n");
});
