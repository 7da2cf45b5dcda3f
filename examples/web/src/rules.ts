// The quick calls into the module, with their types.

import * as engine from "./generated/engine.js";
import type { Elo, View } from "./types.js";

export {
  newGame,
  picture,
  play,
  randomOpening,
  truncate,
  writeRecord,
} from "./generated/engine.js";

/** Gives the compiled module, which the workers share. */
export async function load(): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(await fetchBytes("generated/engine_bg.wasm"));
  await engine.default({ module_or_path: module });
  return module;
}

export async function fetchBytes(path: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response.arrayBuffer();
}

export function view(game: string): View {
  return JSON.parse(engine.view(game)) as View;
}

export function elo(margins: number[]): Elo | null {
  return JSON.parse(engine.elo(Int32Array.from(margins))) as Elo | null;
}
