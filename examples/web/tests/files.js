import assert from "node:assert/strict";

import {
  arrive,
  discs,
  drop,
  GAME,
  link,
  newTab,
  paste,
  PGN,
  plates,
  saved,
  says,
  url,
  visit,
} from "./visitor.js";

const TOURNAMENT = `[Event "Spring Open"]
[Date "2024.03.09"]
[Black "First"]
[White "Second"]
[Result "0-1"]
[Termination "resignation"]
[Komi "1.5"]
[Dealt "2"]

1. F5 D6 2. C3 D3
0-1
`;

visit("a record is shown whole, and kept whole in a file and in a link", async (page) => {
  await drop(page, { "spring.pgn": TOURNAMENT + PGN });
  await says(page, "Second won by resignation · Spring Open · 2024.03.09 · komi 1.5", "#record");
  assert.deepEqual(
    (await page.locator("#game-list option").allTextContents()).map((row) => row.split(", ")[1]),
    ["Second won by resignation", "Second won by 6 discs"],
  );
  assert.equal((await saved(page, "#save-record")).trim(), TOURNAMENT.trim());
  const address = await link(page);
  await page.selectOption("#game-list", { index: 1 });
  await says(page, "<b>Ada</b>", "#black-name");

  const other = await newTab(page, address);
  await says(other, "Spring Open", "#record");
  assert.equal((await saved(other, "#save-record")).trim(), TOURNAMENT.trim());
});

visit("a pasted link reads as in the address bar", async (page) => {
  await page.selectOption("#size", "6");
  await page.locator(".legal").first().click();
  await says(page, "White played");
  const [address, before] = [await link(page), await discs(page)];
  await paste(page, ` ${address}\n`);
  await says(page, "Skill 5", "#white-name");
  await page.keyboard.press("End");
  assert.deepEqual([await plates(page), await discs(page)], [["You", "Skill 5"], before]);
  await paste(page, address.slice(0, -2));
  await says(page, "cut short", "#message");
});

visit("all dropped files are read, and all remarks can be seen", async (page) => {
  await drop(page, { "a.txt": "f5f6\nf5a1\nf5a2\n", "empty.txt": "", "b.txt": `${GAME}\nf5a3\n` });
  await says(page, "3 more remarks", "#message");
  assert.equal(await page.locator("#game-list option").count(), 2);
  await page.click("#more summary");
  assert.match(
    await page.innerText("#message"),
    /a.txt.*a1 is illegal[^]*a2 is illegal[^]*empty.txt was not opened[^]*b.txt.*a3 is illegal/,
  );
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
    [() => arrive(page, `${url}#moves=60&game=f5d6`), "cut short"],
    [() => arrive(page, `${url}#komi=much&game=f5`), "its komi is no number"],
    [() => arrive(page, `${url}#game=f5f5`), /link is damaged.*f5 is illegal/],
  ];
  for (const [attempt, cause] of attempts) {
    await attempt();
    await says(page, cause, "#message");
    assert.deepEqual([await discs(page), before.length], [before, 7]);
    await page.click("#dismiss");
  }
});
