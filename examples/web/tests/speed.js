// Times the page in Chromium: node tests/speed.js [TRANSCRIPT TO REVIEW]…
// CHROMIUM names the browser, and REVERSI a release build of the command.
import { fileURLToPath } from "node:url";

import { launch, reversi, serve } from "./support.js";

const DEPTH = 16;
const ROUNDS = 15;
const [browser, { url, close }] = [await launch(), await serve()];
const page = await browser.newPage({ serviceWorkers: "block" });
const bindings = fileURLToPath(new URL("../src/generated/engine.js", import.meta.url));
await page.route("**/engine.js", (route) => route.fulfill({ path: bindings }));
await page.goto(url);

// Each position is 10 to 34 moves into a game between two middling players.
const games = await page.evaluate(async () => {
  const engine = await import("./engine.js");
  await engine.default({ module_or_path: "engine.wasm" });
  const weights = await (await fetch("network.weights")).arrayBuffer();
  window.workerEngine = new engine.WorkerEngine(new Uint8Array(weights));
  return Array.from({ length: 25 }, (_, seed) => {
    let game = engine.randomOpening(8, seed);
    for (let move = 0; move < 6 + seed; move++) {
      game += window.workerEngine.choose(game, "engine:skill=12", seed + move, Date.now() + 60_000);
    }
    return game;
  });
});

const ratios = [];
for (let round = 0; round < ROUNDS; round++) {
  const { nodes, seconds } = await page.evaluate(
    ([games, depth]) => {
      const start = performance.now();
      const nodes = games.reduce((sum, game) => sum + window.workerEngine.nodes(game, depth), 0);
      return { nodes, seconds: (performance.now() - start) / 1000 };
    },
    [games, DEPTH],
  );
  const answers = reversi(`search - --depth ${DEPTH} --threads 1 --hash 16`, games.join("\n"));
  const native = (field) => answers.reduce((sum, answer) => sum + answer[field], 0);
  if (nodes !== native("nodes")) throw new Error("the two searches differ");
  ratios.push(seconds / native("seconds"));
}
ratios.sort((a, b) => a - b);
const [least, median, most] = [0, ROUNDS >> 1, ROUNDS - 1].map((rank) => ratios[rank].toFixed(2));
console.log(`a search takes ${median} times the command's time (${least} to ${most})`);

// The time from the click on a square to the reply on the board, beyond the limit.
const overruns = [];
await page.selectOption("#opponent", "engine:variety=1");
for (const [size, time] of [
  ["8", 50],
  ["8", 200],
  ["8", 1000],
  ["16", 200],
]) {
  await page.selectOption("#size", size);
  await page.selectOption("#time", String(time));
  await page.click("#new-game");
  for (let move = 0; move < 20 && (await page.locator(".legal").count()); move++) {
    const taken = await page.evaluate(async () => {
      const [start, status] = [performance.now(), document.querySelector("#status")];
      document.querySelector(".legal").click();
      if (!status.textContent.endsWith("White to move.")) return 0;
      await new Promise((done) => new MutationObserver(done).observe(status, { childList: true }));
      return performance.now() - start;
    });
    overruns.push(taken - time);
    await page.locator("#status", { hasText: /Black to move|win|draw/ }).waitFor();
  }
}
console.log(
  `the latest of ${overruns.length} moves came ${Math.max(...overruns).toFixed(0)} ms after its limit`,
);

await page.click("#to-review");
for (const game of process.argv.slice(2)) {
  await page.fill("#text", game);
  const start = performance.now();
  await page.click("#open-text");
  const times = [];
  for (const passes of [
    ':not([data-passes="3"])',
    ':not([data-passes="0"])',
    '[data-passes="3"]',
  ]) {
    await page.locator(`#review${passes}`).waitFor({ timeout: 0 });
    times.push(((performance.now() - start) / 1000).toFixed(1));
  }
  console.log(`a review is whole after ${times[1]} s, and complete after ${times[2]} s`);
}
await browser.close();
close();
