import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { DIST, reversi, start } from "./support.js";

// White must pass before the last move, and wins 35-29.
const GAME =
  "f5d6c4d3c3f4f6f3e6e7f7c5e3e2g3b4g5g6d8h5b5b3h4f2d2e1h6c2c6e8d7c8c7a4a2a3a5b8b6h3g4h7g2a6c1d1g1f1h1a1g7b1a7a8b7f8h8h2g8b2";
const PGN = `[Black "<b>Ada</b>"]\n[White "Second"]\n\n${GAME}\n`;

const { browser, url, stop } = await start();
after(stop);

/** A test with a new visitor, for whom nothing may fail or come from another site. */
function visit(name, body, prepare) {
  test(name, async () => {
    const [page, faults] = [await browser.newPage(), []];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await prepare?.(page);
    await page.goto(url);
    await says(page, "Black to move");
    try {
      await body(page);
    } finally {
      await page.close();
    }
    assert.deepEqual(faults, []);
  });
}

const says = (page, hasText, where = "#status") => page.locator(where, { hasText }).waitFor();
const square = (page, name) => page.locator(`[data-square="${name}"]`);
const discs = (page) =>
  page.locator(".disc").evaluateAll((all) => all.map((disc) => disc.parentNode.ariaLabel));

async function paste(page, text) {
  await page.click("#to-review");
  await page.fill("#text", text);
  await page.click("#open-text");
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

visit("two people play a whole game, with a take-back, a reload and a pass", async (page) => {
  await page.selectOption("#opponent", "person");
  await square(page, "d3").click();
  await page.keyboard.press("Backspace");
  await says(page, "Took back d3");
  for (const [index, name] of GAME.match(/../g).entries()) {
    if (index === 30) await page.reload();
    if (index === 59) await says(page, "White has no move and passes");
    await square(page, name).dispatchEvent("click");
  }
  await says(page, "White wins by 6");
  assert.equal(await saved(page, "#save-transcript"), `${GAME}\n`);
  assert.match(await saved(page, "#save-record"), /\[Result "29-35"\]/);
  assert.match(await saved(page, "#save-picture"), /^<svg[^]*>\s*60\s*<\/text>/);
});

visit(
  "the keyboard alone plays, and a move is taken back while the engine thinks",
  async (page) => {
    await page.selectOption("#size", "10");
    await page.selectOption("#opponent", "engine:variety=1");
    await page.selectOption("#time", "10000");
    const start = await discs(page);
    await page.focus("#to-review");
    for (const key of ["Tab", "ArrowUp"]) await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").getAttribute("aria-label"), "e4, empty, legal move");
    await page.keyboard.press("Enter");
    await says(page, "Black played e4. White to move");
    await page.keyboard.press("Backspace");
    assert.deepEqual(await discs(page), start);

    // None of the answers to e4 is legal after f7.
    await page.selectOption("#time", "50");
    await square(page, "f7").click();
    await says(page, /White played (e7|g7|g5)/);
    assert.equal((await discs(page)).length, 6);
  },
);

visit("a game on the smallest board is played to its end, as White", async (page) => {
  await page.selectOption("#size", "4");
  await page.selectOption("#time", "50");
  await page.selectOption("#opponent", "engine:variety=1");
  await page.selectOption("#side", "white");
  // White wins this board by 10, and the hints are proofs.
  const end = page.locator("#status", { hasText: /wins|draw/ });
  for (;;) {
    await end.or(page.locator(".legal")).first().waitFor();
    if (await end.count()) break;
    await page.click("#hint");
    await page.locator(".proved.best").first().click();
  }
  await says(page, "White wins by 10");
});

visit("a combat is paused, resumed, finished and stopped", async (page) => {
  const table = () =>
    page
      .locator("#standings tr")
      .evaluateAll((rows) =>
        rows.map((row) => [...row.cells].slice(1, 5).map((cell) => +cell.textContent)),
      );
  await page.click("#to-watch");
  await page.selectOption("#first", "engine:skill=14");
  await page.selectOption("#games", "4");
  await page.click("#run");
  await page.click("#run");
  await says(page, "Game 1 of 4, paused");
  const paused = await discs(page);
  await page.reload();
  await says(page, "Game 1 of 4, paused");
  assert.deepEqual(await discs(page), paused);

  await page.selectOption("#pace", "0");
  await page.click("#run");
  await says(page, "ended after 4 of 4 games");
  const [[wins, draws, losses, own], second] = await table();
  assert.deepEqual([wins + draws + losses, second.slice(0, 3)], [4, [losses, draws, wins]]);
  assert.ok(wins > losses && own > second[3]);
  await says(page, /lead is .* Elo/, "#interval");

  await page.selectOption("#pace", "800");
  await page.click("#run");
  await page.click("#stop");
  await says(page, "ended after 0 of 4 games");
});

visit("a pasted game is reviewed, with the exact scores of the command", async (page) => {
  const expected = reversi(`analyze ${GAME} --threads 1`);
  const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));
  await paste(page, PGN);
  await says(page, "<b>Ada</b>", "#black-name");
  await says(page, "The review is complete", "#progress");
  await says(page, expected[0].opening, "#review-opening");
  const losing = expected.find((move) => move.losing_move);
  await says(page, `Losing move: ${losing.ply}. ${losing.move}`, "#losing");

  await page.keyboard.press("End");
  for (const { ply, move, score, best_score, loss } of expected.slice(36).reverse()) {
    await page.keyboard.press("ArrowLeft");
    const verdict = await page.textContent("#verdict");
    assert.ok(
      verdict.includes(`move ${ply}:`) && verdict.includes(`${move} (${signed(score)})`),
      verdict,
    );
    assert.ok(verdict.endsWith(loss ? `(${signed(best_score)}).` : "a best move."), verdict);
  }

  const { width, height } = await page.locator("#graph").boundingBox();
  await page.click("#graph", {
    position: { x: (width * (30 + (362 * 44) / 60)) / 400, y: height / 2 },
  });
  await says(page, "Move 44:");
  await page.locator(".score.proved").first().waitFor();
  const [{ moves }] = reversi(`solve ${GAME.slice(0, 88)} --all-moves`);
  for (const { move, score } of moves)
    assert.equal(await square(page, move).textContent(), signed(score));

  const before = await discs(page);
  await page.locator(".legal:not(.next)").first().click();
  await says(page, "Your line:");
  await page.click("#return");
  assert.deepEqual(await discs(page), before);
});

visit("a file of several games gives a list, and a link opens the game elsewhere", async (page) => {
  const files = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "games.pgn"));
    return data;
  }, `[Black "First"]\n\nf5f6\n\n${PGN}`);
  await page.dispatchEvent("body", "drop", { dataTransfer: files });
  await says(page, "First", "#black-name");
  await page.selectOption("#game-list", { index: 1 });
  await page.click("#copy-link");

  const other = await browser.newPage();
  await other.goto(await page.inputValue("#link"));
  await says(other, "<b>Ada</b>", "#black-name");
  assert.equal(await saved(other, "#save-transcript"), `${GAME}\n`);
  await other.close();
});

visit("bad input gets a message that names the cause, and the game stays", async (page) => {
  await paste(page, "f5d6c3");
  await page.locator('#graph[aria-valuemax="3"]').press("End");
  const before = await discs(page);
  const file = (buffer) =>
    page.setInputFiles("#file", { name: "games.txt", mimeType: "text/plain", buffer });
  const attempts = [
    [() => paste(page, "f5d6a1"), "a1 is illegal"],
    [() => paste(page, " "), "holds no game"],
    [() => file(Buffer.alloc(5 << 20, "f5")), "games.txt was not opened: it is larger than 4 MB"],
    [() => page.goto(`${url}#moves=60&game=f5d6`), "cut short"],
    [() => page.goto(`${url}#game=f5f5`), /link is damaged.*f5 is illegal/],
  ];
  for (const [attempt, cause] of attempts) {
    await attempt();
    await says(page, cause, "#message");
    assert.deepEqual([await discs(page), before.length], [before, 7]);
    await page.click("#dismiss");
  }
});

visit(
  "the board can be played before the weights have arrived",
  async (page) => {
    await square(page, "f5").click();
    await says(page, "White played");
    await says(page, "still loading", "#loading");
  },
  (page) => page.route("**/network.weights", () => {}),
);

visit(
  "damaged weights get a message, and the engine still plays",
  async (page) => {
    await says(page, "weights are damaged", "#message");
    await square(page, "f5").click();
    await says(page, "White played");
  },
  (page) => page.route("**/network.weights", (route) => route.fulfill({ body: "no weights" })),
);

test("the whole download is under 8 MB", () => {
  const files = readdirSync(DIST, { recursive: true }).map((name) => statSync(join(DIST, name)));
  assert.ok(files.reduce((sum, file) => sum + file.size, 0) < 8e6);
});
