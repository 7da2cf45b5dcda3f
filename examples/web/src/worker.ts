// Runs the searches, so that the page never waits for one.

import { Brain, initSync, readFile } from "./generated/engine.js";
import type { JudgedMove, Question, Reply, Setup } from "./types.js";

let brain: Brain | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

function setUp({ module, weights }: Setup): void {
  initSync({ module });
  brain?.free();
  try {
    brain = new Brain(weights);
  } catch (error) {
    brain = new Brain();
    reply({ badWeights: String(error) });
  }
}

function answer(brain: Brain, question: Question): unknown {
  switch (question.name) {
    case "choose":
      return brain.choose(question.game, question.player, question.seed, question.deadline);
    case "scores":
      return JSON.parse(brain.scores(question.game, question.deadline));
    case "review": {
      const tell = (judged: string): void => reply({ progress: JSON.parse(judged) as JudgedMove });
      return JSON.parse(brain.review(question.game, question.pass, tell));
    }
    case "read":
      return JSON.parse(readFile(question.bytes));
  }
}

onmessage = ({ data }: MessageEvent<Setup | Question>): void => {
  try {
    if (data.name === "setup") setUp(data);
    else if (brain) reply({ answer: answer(brain, data) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
};
