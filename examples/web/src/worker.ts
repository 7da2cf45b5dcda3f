// Runs the searches, so that the page never waits for one.

import { initSync, readFile, WorkerEngine } from "./generated/engine.js";
import type { JudgedMove, Question, Reply, Setup } from "./types.js";

let engine: WorkerEngine | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function setUp({ module, knowledge }: Setup): void {
  initSync({ module });
  engine?.free();
  engine = new WorkerEngine(knowledge?.weights, knowledge?.book);
}

function answer(engine: WorkerEngine, question: Question): unknown {
  switch (question.name) {
    case "choose":
      return engine.choose(question.game, question.player, question.seed, question.deadline);
    case "scores":
      return JSON.parse(engine.scores(question.game, question.deadline));
    case "deal":
      return engine.deal(question.size, question.seed);
    case "review": {
      const tell = (judged: string): void => reply({ progress: JSON.parse(judged) as JudgedMove });
      return JSON.parse(engine.review(JSON.stringify(question.record), question.pass, tell));
    }
    case "puzzles":
      return JSON.parse(engine.puzzles(JSON.stringify(question.record)));
    case "defend":
      return JSON.parse(engine.defend(question.start, question.attempt, question.bestScore));
    case "check":
      return new WorkerEngine(question.weights, question.book).free();
    case "read":
      return JSON.parse(readFile(question.bytes));
  }
}

onmessage = ({ data }: MessageEvent<Setup | Question>): void => {
  try {
    if (data.name === "setup") setUp(data);
    else if (engine) reply({ answer: answer(engine, data) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
};
