import assert from "node:assert/strict";

import { discs, plates, reopen, says, visit } from "./visitor.js";

const table = (page) =>
  page
    .locator("#standings tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].slice(1, 5).map((cell) => +cell.textContent)),
    );

visit("a combat is paused, resumed, finished and stopped, and its table is kept", async (page) => {
  await page.click("#to-watch");
  await page.selectOption("#first", "engine:skill=14");
  assert.deepEqual(await plates(page), ["Skill 14", "Greedy"]);
  await says(page, /A skill errs.*Greedy flips/, "#about-players");
  await page.selectOption("#games", "4");
  // Firefox would take Playwright's double click for two single ones.
  await page.click("#run", { clickCount: process.env.FIREFOX ? 1 : 2 });
  assert.equal(await page.textContent("#run"), "Pause");
  await page.press("#run", "Enter");
  await says(page, "Game 1 of 4, paused");
  const paused = await discs(page);
  await page.reload();
  await says(page, "Game 1 of 4, paused");
  assert.deepEqual(await discs(page), paused);

  await page.selectOption("#pace", "0");
  await page.click("#run");
  await says(page, "ended after 4 of 4 games. Skill 14 is ahead");
  const finished = await table(page);
  const [[wins, draws, losses, own], second] = finished;
  assert.deepEqual([wins + draws + losses, second.slice(0, 3)], [4, [losses, draws, wins]]);
  assert.ok(wins > losses && own > second[3]);
  await says(page, /lead is .* Elo/, "#interval");

  await page.selectOption("#pace", "800");
  await page.click("#run");
  await page.click("#undo-watch");
  assert.deepEqual(await table(page), finished);

  await page.click("#run");
  await page.click("#stop");
  await says(page, "ended after 0 of 4 games");
  await page.click("#undo-watch");
  await says(page, "Game 1 of 4, paused");
  await reopen(page, "combats", "4 of 4 games");
  assert.deepEqual(await table(page), finished);
});
