// The page's side of a worker.

import { complain } from "./messages.js";
import type { Calls, JudgedMove, Question, Reply, Setup } from "./types.js";

/** Asks one question at a time. A search cannot hear a message, so calling it off replaces the worker. */
export class Thinker {
  private worker: Worker;
  private setup: Setup;
  private listener: ((reply: Reply) => void) | undefined;

  constructor(module: WebAssembly.Module) {
    this.setup = { name: "setup", module, weights: undefined };
    this.worker = this.spawn();
  }

  /** The weights serve from the next question on. */
  setWeights(weights: Uint8Array): void {
    this.setup = { ...this.setup, weights };
    this.worker.postMessage(this.setup);
  }

  /** Once the signal is aborted, no answer comes. Abort a question before you ask the next. */
  ask<Name extends keyof Calls>(
    question: Question & { name: Name },
    signal: AbortSignal,
    progress?: (judged: JudgedMove) => void,
  ): Promise<Calls[Name]["answer"]> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        this.worker.onmessage = null;
        this.worker.terminate();
        this.worker = this.spawn();
        reject(signal.reason as Error);
      };
      signal.addEventListener("abort", abort);
      this.listener = (reply) => {
        if ("progress" in reply) return progress?.(reply.progress);
        signal.removeEventListener("abort", abort);
        if ("answer" in reply) resolve(reply.answer as Calls[Name]["answer"]);
        else if ("error" in reply) reject(new Error(reply.error));
      };
      this.worker.postMessage(question);
    });
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (!("badWeights" in data)) return this.listener?.(data);
      this.setup.weights = undefined;
      complain("The engine's weights are damaged, so it is much weaker", data.badWeights);
    };
    worker.onerror = () => {
      const error = "its worker did not start; reload the page to try again";
      complain("The engine has failed", error);
      this.listener?.({ error });
    };
    worker.postMessage(this.setup);
    return worker;
  }
}
