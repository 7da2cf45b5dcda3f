// The page's side of a worker.

import { complain } from "./messages.js";
import type { Program } from "./rules.js";
import type { Calls, JudgedMove, Knowledge, Question, Reply, Setup } from "./types.js";

/** Asks one question at a time. A search cannot hear a message, so calling it off replaces the worker. */
export class Thinker {
  private worker: Worker | undefined;
  private setup: Setup;
  private listener: ((reply: Reply) => void) | undefined;

  constructor(private readonly program: Program) {
    this.setup = { name: "setup", module: program.module, knowledge: undefined };
  }

  /** Starts the worker, which the first question would otherwise wait for. */
  wake(): Worker {
    return (this.worker ??= this.spawn());
  }

  /** The knowledge serves from the next question on. */
  learn(knowledge: Knowledge): void {
    this.setup = { ...this.setup, knowledge };
    this.worker?.postMessage(this.setup);
  }

  dismiss(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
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
        this.dismiss();
        this.wake();
        reject(signal.reason as Error);
      };
      signal.addEventListener("abort", abort);
      this.listener = (reply) => {
        if ("progress" in reply) return progress?.(reply.progress);
        signal.removeEventListener("abort", abort);
        if ("answer" in reply) resolve(reply.answer as Calls[Name]["answer"]);
        else reject(new Error(reply.error));
      };
      this.wake().postMessage(question);
    });
  }

  private spawn(): Worker {
    const worker = new Worker(this.program.script, { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.listener?.(data);
    worker.onerror = () => {
      const error = "its worker did not start; reload the page to try again";
      complain("The engine has failed", error);
      this.listener?.({ error });
    };
    worker.postMessage(this.setup);
    return worker;
  }
}
