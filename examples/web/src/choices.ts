// The menus of players, sizes and times.

import { select } from "./dom.js";
import { recall, remember } from "./storage.js";

const REMARKS: Record<number, string> = { 1: " (beginner)", 20: " (strongest)" };

/** The values are the names that `reversi match` takes. */
const PLAYERS: [string, string][] = [
  ...Array.from({ length: 20 }, (_, index): [string, string] => {
    const skill = index + 1;
    return [`Skill ${skill}${REMARKS[skill] ?? ""}`, `engine:skill=${skill}`];
  }),
  ["Engine", "engine:variety=1"],
  ["Greedy", "greedy"],
  ["Gain", "gain"],
  ["Random", "random"],
];
const EXPLANATIONS: Record<string, string> = {
  person: "Two people take turns on this screen.",
  "engine:variety=1": "The engine plays as well as its time allows.",
  greedy: "Greedy flips as many discs as it can.",
  gain: "Gain counts the flips of the next four moves.",
  random: "Random plays any legal move.",
};
const ABOUT_SKILLS = "A skill errs as people do, and beats the one below in two games of three.";
const SIZES = [4, 6, 8, 10, 12, 14, 16].map((size): [string, string] => [
  `${size} × ${size}`,
  `${size}`,
]);
const TIMES = [50, 200, 1000, 3000, 10000].map((time): [string, string] => [
  `${time / 1000} s`,
  `${time}`,
]);

/** Each menu keeps its choice over a reload. */
export function fillMenus(): void {
  const fill = (id: string, choices: [string, string][], chosen: string): void => {
    select(id).append(...choices.map(([label, value]) => new Option(label, value)));
    select(id).value = chosen;
  };
  fill("opponent", PLAYERS, "engine:skill=5");
  fill("first", PLAYERS, "gain");
  fill("second", PLAYERS, "greedy");
  fill("size", SIZES, "8");
  fill("combat-size", SIZES, "8");
  fill("time", TIMES, "1000");
  fill("combat-time", TIMES, "50");

  for (const menu of document.querySelectorAll<HTMLSelectElement>(".settings select")) {
    const stored = recall(menu.id);
    if ([...menu.options].some((option) => option.value === stored)) menu.value = String(stored);
    menu.addEventListener("change", () => remember(menu.id, menu.value));
  }
}

export function playerName(value: string): string {
  return PLAYERS.find(([, known]) => known === value)?.[0].replace(/ \(.*/, "") ?? value;
}

export function explain(...players: string[]): string {
  return [...new Set(players.map((player) => EXPLANATIONS[player] ?? ABOUT_SKILLS))].join(" ");
}
