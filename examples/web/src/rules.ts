// The quick calls into the module, with their types.

import * as engine from "./generated/engine.js";
import type { Elo, GameRecord, View } from "./types.js";

export { newGame, picture, play, randomOpening, truncate } from "./generated/engine.js";

/** All that a worker is made of. It is in memory, so that a new worker needs no network. */
export interface Program {
  module: WebAssembly.Module;
  script: string;
}

export async function load(): Promise<Program> {
  const [code, script] = await Promise.all([fetchBytes("engine.wasm"), fetchBytes("worker.js")]);
  const module = await WebAssembly.compile(code);
  await engine.default({ module_or_path: module });
  return { module, script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}

export async function fetchBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function writeRecord(record: GameRecord): string {
  return engine.writeRecord(JSON.stringify(record));
}

export function view(game: string): View {
  return JSON.parse(engine.view(game)) as View;
}

export function elo(margins: number[]): Elo | null {
  return JSON.parse(engine.elo(Int32Array.from(margins))) as Elo | null;
}
