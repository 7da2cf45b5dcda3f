// Serves the built page under a path of its own, and opens it in a browser.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";
import sirv from "sirv";

const PATH = "/some/path";
export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

export async function serve(folder = DIST) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${PATH}/`, close };
}

export function launch(options) {
  const { CHROMIUM, FIREFOX } = process.env;
  return FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, ...options })
    : chromium.launch({ executablePath: CHROMIUM, ...options });
}

/** The lines of JSON that the command prints. */
export function reversi(line, input) {
  const printed = execFileSync(process.env.REVERSI, `${line} --json`.split(" "), { input });
  return printed
    .toString()
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));
}
