import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { DIST, serve } from "./support.js";
import { arrive, says, square, visit } from "./visitor.js";

async function playAndReview(page) {
  await page.selectOption("#opponent", "engine:variety=1");
  await page.selectOption("#time", "10000");
  // A take-back during a search replaces the worker.
  await square(page, "f5").click();
  await page.keyboard.press("Backspace");
  await page.selectOption("#time", "50");
  await square(page, "d3").click();
  await says(page, "White played");
  await page.click("#review-play");
  await says(page, "The review is complete", "#progress");
  await page.keyboard.press("ArrowRight");
  await page.locator(".score").first().waitFor();
}

visit(
  "a page that is open needs no server, even where the browser keeps no copy",
  async (page) => {
    const { url, close } = await serve();
    await arrive(page, url);
    await page.locator("#loading").waitFor({ state: "hidden" });
    close();
    await playAndReview(page);
  },
  { start: null },
);

visit(
  "a new version replaces the kept one whole, and that opens with the server stopped",
  async (page) => {
    const folder = mkdtempSync(join(tmpdir(), "page-"));
    cpSync(DIST, folder, { recursive: true });
    const { url, close } = await serve(folder);
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (["installing", "installed", "activating"].includes(installing?.state))
          await new Promise((done) => (installing.onstatechange = done));
      });
    const version = async () => {
      await page.reload();
      await says(page, "works offline", "#offline");
      return [await page.title(), await page.evaluate(() => getComputedStyle(document.body).order)];
    };
    try {
      await arrive(page, url);
      await says(page, "works offline", "#offline");

      // The host has the new service worker and script, but still the old styles.
      appendFileSync(join(folder, "main.js"), 'document.title = "New";');
      appendFileSync(join(folder, "page.css"), "body { order: 2 }");
      execFileSync(join(DIST, "../seal.sh"), [folder]);
      cpSync(join(DIST, "page.css"), join(folder, "page.css"));
      await update();
      assert.deepEqual(await version(), ["Reversi", "0"]);

      appendFileSync(join(folder, "page.css"), "body { order: 2 }");
      await update();
      await says(page, "A new version", "#offline");
    } finally {
      close();
      rmSync(folder, { recursive: true });
    }
    assert.deepEqual(await version(), ["New", "2"]);
    assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
    await playAndReview(page);
  },
  { start: null, serviceWorkers: "allow" },
);

visit(
  "the board can be played before the weights and the book have arrived",
  async (page) => {
    await square(page, "f5").click();
    await says(page, "White played");
    await says(page, "still loading", "#loading");
  },
  { prepare: (page) => page.route(/\.(weights|book)$/, () => {}) },
);

test("the whole download is under 10 MB", () => {
  const sizes = readdirSync(DIST).map((name) => statSync(join(DIST, name)).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 10e6);
});
