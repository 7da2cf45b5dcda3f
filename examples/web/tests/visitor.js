// What the tests do as a visitor.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, serve } from "./support.js";

// White must pass before the last move, and wins 35-29.
export const GAME =
  "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8b2";
export const PGN = `[Black "<b>Ada</b>"]\n[White "Second"]\n\n${GAME}\n`;

/** Drawing the flips and copying the files would take much of the tests' time. Firefox has no such switches. */
const THRIFTY = process.env.FIREFOX ? {} : { reducedMotion: "reduce", serviceWorkers: "block" };

const downloadsPath = mkdtempSync(join(tmpdir(), "downloads-"));
const [browser, server] = [await launch({ downloadsPath }), await serve()];
export const { url } = server;
after(async () => {
  await browser.close();
  server.close();
  rmSync(downloadsPath, { recursive: true, force: true });
});

/** A test with a new visitor, for whom nothing may fail or come from another site. */
export function visit(name, body, { prepare, start = url, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ ...THRIFTY, ...options });
    const faults = [];
    context.setDefaultTimeout(120_000);
    context.on("weberror", (fault) => faults.push(fault.error()));
    context.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127.0.0.1:/.test(request.url())) faults.push(request.url());
    });
    try {
      const page = await context.newPage();
      await prepare?.(page);
      if (start) await arrive(page, start);
      await body(page);
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

export async function arrive(page, address = url) {
  await page.goto(address);
  await page.locator(".disc").first().waitFor();
  return page;
}

export const newTab = async (page, address) => arrive(await page.context().newPage(), address);
export const says = (page, hasText, where = "#status") =>
  page.locator(where, { hasText }).waitFor();
export const square = (page, name) => page.locator(`[data-square="${name}"]`);
export const discs = (page) =>
  page.locator(".disc").evaluateAll((all) => all.map((disc) => disc.parentNode.ariaLabel));
export const plates = (page) => page.locator(".side bdi").allTextContents();

/** Enters the moves of both sides, much faster than real clicks would. */
export const enter = (page, moves) =>
  page.evaluate((names) => {
    for (const name of names) document.querySelector(`[data-square="${name}"]`).click();
  }, moves.match(/../g));

export async function paste(page, text) {
  await page.click("#to-review");
  await page.fill("#text", text);
  await page.click("#open-text");
}

export async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Object.entries(files));
}

/** Firefox does not tell Playwright of a download, so this watches the folder. */
export async function saved(page, button) {
  await page.click(button);
  for (let tries = 0; tries < 3000; tries++) {
    await page.waitForTimeout(20);
    const names = readdirSync(downloadsPath).filter((name) => !/\.(part|crdownload)$/.test(name));
    const path = names.map((name) => join(downloadsPath, name)).find((at) => statSync(at).size);
    if (!path) continue;
    const text = readFileSync(path, "utf8");
    rmSync(path);
    return text;
  }
  throw new Error(`${button} saved nothing`);
}

export async function link(page) {
  await page.click("#copy-link");
  return page.inputValue("#link");
}

/** Opens the first of the earlier games, combats or reviews that has this text. */
export async function reopen(page, kind, hasText) {
  await page.click(`#earlier-${kind} summary`);
  await page.locator(`#earlier-${kind} button`, { hasText }).first().click();
}
