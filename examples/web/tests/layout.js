import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DIST } from "./support.js";
import { GAME, paste, says, visit } from "./visitor.js";

const NAME = "Player With A Long Name";

async function assertOnScreen(page, ...selectors) {
  const { width, height } = page.viewportSize();
  await page.evaluate(() => scrollTo(0, 0));
  for (const selector of [".frame", "#status", ...selectors]) {
    const box = await page.locator(selector).boundingBox();
    const isInside = box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(box.x >= 0 && box.y >= 0 && isInside, `${selector} at ${width} × ${height}`);
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
}

async function onPhone(page, check) {
  // The second has the browser's bars taken off.
  for (const [width, height] of [
    [390, 844],
    [390, 664],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    await check();
  }
}

visit("a phone shows the board, the status and the controls together", async (page) => {
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.selectOption("#opponent", "person");
  await page.selectOption("#size", "16");
  await page.click("#hint");
  await onPhone(page, async () => {
    await assertOnScreen(page, "#new-game", "#take-back", "#hint", "#review-play");
    const score = page.locator(".score").first();
    assert.ok((await score.evaluate((text) => parseFloat(getComputedStyle(text).fontSize))) >= 11);
    const spare = await page.locator("#opponent").evaluate((menu) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = getComputedStyle(menu).font;
      return menu.clientWidth - pen.measureText("Another person").width;
    });
    assert.ok(spare > 50);
  });
  await page.click("#to-watch");
  await onPhone(page, () => assertOnScreen(page, "#run", "#stop"));

  await paste(page, `[Black "${NAME}"]\n\n${GAME}`);
  await says(page, "Losing move", "#losing");
  await onPhone(page, async () => {
    await assertOnScreen(page, ".steps", "#losing");
    const isWhole = (name) =>
      name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 2;
    assert.ok(await page.locator("#black-name").evaluate(isWhole));
  });
  await page.click("#to-puzzles");
  await onPhone(page, () => assertOnScreen(page, "#again", "#next-puzzle"));
});

visit("the styles have no nested rule, which Safari 16 would drop", async (page) => {
  const rules = await page.evaluate(() => {
    const within = ({ cssRules = [] }) => [...cssRules].flatMap((rule) => [rule, ...within(rule)]);
    const all = [...document.styleSheets].flatMap(within).filter((rule) => rule.selectorText);
    return all.map((rule) => rule.cssRules.length);
  });
  assert.deepEqual(new Set(rules), new Set([0]));
});

test("the manifest has what a home screen needs", () => {
  const { display, icons } = JSON.parse(readFileSync(join(DIST, "manifest.json")));
  assert.equal(display, "standalone");
  assert.ok(readdirSync(DIST).includes("service-worker.js"));
  for (const { src, sizes } of icons) {
    const png = readFileSync(join(DIST, src));
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});
