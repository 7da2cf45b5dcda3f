import assert from "node:assert/strict";

import { reversi } from "./support.js";
import { discs, enter, GAME, plates, reopen, saved, says, square, visit } from "./visitor.js";

visit("two people play a whole game, with a take-back, a reload and a pass", async (page) => {
  await page.selectOption("#opponent", "person");
  await square(page, "d3").click();
  await page.keyboard.press("Backspace");
  await says(page, "Took back d3");
  await enter(page, GAME.slice(0, 60));
  await page.reload();
  await says(page, "White played e8");
  await enter(page, GAME.slice(60, -2));
  await says(page, "White has no move and passes");
  await square(page, "b2").click();
  await says(page, /White wins, 35 to 29\.$/);
  assert.equal(await saved(page, "#save-transcript"), `${GAME}\n`);
  assert.match(await saved(page, "#save-record"), /\[Result "29-35"\]/);
  assert.match(await saved(page, "#save-picture"), /^<svg[^]*>\s*60\s*<\/text>/);

  await page.click("#take-back");
  await reopen(page, "games", "White wins, 35 to 29");
  assert.equal((await discs(page)).length, 64);
});

visit("a game that ends with empty squares gives both counts, and the score", async (page) => {
  await page.selectOption("#opponent", "person");
  await enter(page, "f5d6c5f4e3f6g5e6e7");
  await says(page, "Black wins, 13 to 0. The winner gets the 51 empty squares, for 64 to 0.");
  assert.match(await saved(page, "#save-record"), /\[Result "64-0"\]/);
});

visit(
  "the keyboard alone plays, and a move is taken back while the engine thinks",
  async (page) => {
    await page.selectOption("#size", "10");
    await page.selectOption("#opponent", "engine:variety=1");
    await page.selectOption("#time", "10000");
    const start = await discs(page);
    await page.focus("#to-puzzles");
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

visit("a game keeps its players and its winner, whatever the menus say later", async (page) => {
  await page.selectOption("#time", "50");
  await page.selectOption("#opponent", "engine:variety=1");
  await page.selectOption("#side", "white");
  await says(page, "Black played");
  await page.selectOption("#size", "4");
  assert.equal(await page.locator("[data-square]").count(), 16);

  // White wins this board by 10, and the hints are proofs.
  const end = page.locator("#status", { hasText: /You win|wins|draw/ });
  for (let moves = 0; ; moves++) {
    await end.or(page.locator(".legal")).first().waitFor();
    if (await end.count()) break;
    if (moves === 1) {
      const before = await discs(page);
      await page.selectOption("#side", "black");
      await says(page, "for your next game");
      assert.deepEqual(await discs(page), before);
    }
    await page.click("#hint");
    await page.locator(".proved.best").first().click();
  }
  await says(page, /You win, .*13 to 3\.$/);
  await page.selectOption("#opponent", "random");
  await page.reload();
  await says(page, "You win");
  assert.deepEqual(await plates(page), ["Engine", "You"]);
  await page.click("#new-game");
  assert.deepEqual(await plates(page), ["You", "Random"]);
});

visit("a click on the board takes the keys, and every loss can be undone", async (page) => {
  await page.selectOption("#opponent", "person");
  await page.click("#new-game");
  for (const name of ["f5", "d6", "c3"]) await square(page, name).click();
  const before = await discs(page);
  for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
  await page.focus("#side");
  await square(page, "a1").click();
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.locator(":focus").getAttribute("data-square"), "a2");
  assert.deepEqual([await discs(page), await page.inputValue("#side")], [before, "black"]);

  for (const button of ["#new-game", "#take-back"]) {
    await page.dblclick(button);
    assert.ok((await discs(page)).length <= 5);
    await page.click("#undo-play");
    assert.deepEqual(await discs(page), before);
  }
  await page.click("#new-game");
  await square(page, "d3").click();
  await page.reload();
  await reopen(page, "games", "3 moves");
  assert.deepEqual(await discs(page), before);
});

visit("a balanced opening is dealt, and cannot be taken back", async (page) => {
  await page.selectOption("#start", "balanced");
  await says(page, "The first 8 moves were dealt");
  await page.keyboard.press("Backspace");
  const moves = (await saved(page, "#save-transcript")).trim();
  assert.equal(moves.length, 16);
  assert.match(await saved(page, "#save-record"), /\[Variant "xot"\]/);
  const [{ score }] = reversi(`search ${moves} --depth 4 --threads 1`);
  assert.ok(Math.abs(score) < 4, `${moves} has ${score}`);
});

visit("a hint lists the book's moves, with their values and names", async (page) => {
  await page.selectOption("#opponent", "person");
  await square(page, "f5").click();
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.click("#hint");
  await says(page, /^f4−\d+\.\dParallel Opening$/, "#play-book button:last-child");
  await page.locator("#play-book button", { hasText: "Diagonal" }).click();
  await says(page, "White played f6");
});
