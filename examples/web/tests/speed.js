// Times the same searches in Chromium and in the command. It needs CHROMIUM, and REVERSI built for release.
import { reversi, start } from "./support.js";

const DEPTH = 16;
const ROUNDS = 15;
const { browser, url, stop } = await start();
const page = await browser.newPage();
await page.goto(url);

// Each position is 10 to 34 moves into a game between two middling players.
const games = await page.evaluate(async () => {
  const engine = await import("./generated/engine.js");
  await engine.default({ module_or_path: "generated/engine_bg.wasm" });
  const weights = await (await fetch("network.weights")).arrayBuffer();
  window.brain = new engine.Brain(new Uint8Array(weights));
  return Array.from({ length: 25 }, (_, seed) => {
    let game = engine.randomOpening(8, seed);
    for (let move = 0; move < 6 + seed; move++) {
      game += window.brain.choose(game, "engine:skill=12", seed + move, Date.now() + 60_000);
    }
    return game;
  });
});

const ratios = [];
for (let round = 0; round < ROUNDS; round++) {
  const { nodes, seconds } = await page.evaluate(
    ([games, depth]) => {
      const start = performance.now();
      const nodes = games.reduce((sum, game) => sum + window.brain.nodes(game, depth), 0);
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
await stop();
