// What outlasts a reload.

import { complain } from "./messages.js";

const PREFIX = "reversi.1.";

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // A browser may forbid storage, and the page works without.
  }
}

/** Hands the stored value over, if there is one. `use` throws if it finds that damaged. */
export function restore<T>(key: string, use: (value: T) => void): void {
  let text: string | null;
  try {
    text = localStorage.getItem(PREFIX + key);
  } catch {
    return;
  }
  try {
    if (text !== null) use(JSON.parse(text) as T);
  } catch (error) {
    complain(`The stored ${key} could not be read`, error);
  }
}

/** Gives each menu the choice that it had, and stores its changes. */
export function rememberChoices(): void {
  for (const menu of document.querySelectorAll<HTMLSelectElement>(".settings select")) {
    restore<string>(menu.id, (value) => {
      if ([...menu.options].some((option) => option.value === value)) menu.value = value;
    });
    menu.addEventListener("change", () => save(menu.id, menu.value));
  }
}
