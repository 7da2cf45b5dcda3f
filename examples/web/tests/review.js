import assert from "node:assert/strict";

import { reversi } from "./support.js";
import {
  discs,
  enter,
  GAME,
  link,
  paste,
  PGN,
  plates,
  saved,
  says,
  square,
  visit,
} from "./visitor.js";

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

visit("a line of one's own is not the game, and is not lost", async (page) => {
  await paste(page, PGN);
  await says(page, "Second", "#white-name");
  await square(page, "f5").click();
  await says(page, "Diagonal Opening", "#review-book");
  await page.keyboard.press("ArrowRight");
  await square(page, "c3").click();
  await says(page, "Your line:");
  assert.deepEqual(await plates(page), ["Black", "White"]);
  assert.ok(await page.isVisible("#line-note"));
  assert.equal(await saved(page, "#save-transcript"), `${GAME}\n`);
  assert.ok((await link(page)).endsWith(GAME));

  await page.click("#return");
  await page.keyboard.press("End");
  await says(page, "Second wins, 35 to 29");
  await page.click("#resume-line");
  await page.click("#adopt-line");
  assert.match(await link(page), /#moves=3&game=f5d6c3$/);
});

visit("the puzzles of a game are those of the command, and are played out", async (page) => {
  const game =
    "f5d6c6b6c4f3d7e6f4d3e7f7c5e3b5d8c2c3c8f8d2g3e8b8f6b3b4a5a4g4a6g6g5d1f2e1h5e2c1h3h7h4g7g2f1h6h8g1h1h2c7b7a8a7b2a1b1a2a3g8";
  const expected = reversi("study puzzles - --best-score", game);
  await paste(page, `[White "Second"]\n\n${game}`);
  await says(page, "Second", "#white-name");
  await page.click("#to-puzzles");
  await says(page, `Puzzle 1 of ${expected.length}:`);

  const { ply, move: played } = expected[0];
  await square(page, played).click();
  await says(page, `${played} lets it slip`);
  await page.click("#answer");
  await says(page, `This is move ${ply} `, "#puzzle-source");
  const end = page.locator("#status", { hasText: "Solved" });
  while (!(await end.count())) {
    const [{ move }] = reversi(`solve ${(await saved(page, "#save-transcript")).trim()}`);
    await enter(page, move);
    await end.or(page.locator(".legal")).first().waitFor();
  }
});

visit(
  "without the weights the board plays, and a review waits until they have come",
  async (page) => {
    await says(page, "did not load", "#loading");
    await paste(page, "f5d6c3");
    await says(page, "waits for the engine's weights", "#progress");
    assert.ok(await page.isVisible("#retry"));
    await page.click("#to-play");
    await page.click("#hint");
    await says(page, "only guesses");

    await page.route("**/network.weights", (route) => route.fulfill({ body: "no weights" }));
    await page.click("#retry");
    await says(page, /did not load.*weight file/, "#loading");
    await square(page, "f5").click();
    await says(page, "White played");
    await page.click("#to-review");
    assert.deepEqual(await page.locator(".score").count(), 0);

    await page.unroute("**/network.weights");
    await page.click("#retry");
    await says(page, "The review is complete", "#progress");
  },
  { prepare: (page) => page.route("**/network.weights", (route) => route.abort()) },
);
