// The browser's two stores. A browser may forbid them, and the page works without.

/** All tabs share the first. The second is this tab's own, and outlasts a reload. */
type Store = "localStorage" | "sessionStorage";

export function read(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(key) ?? "") as unknown;
  } catch {
    return undefined;
  }
}

/** Says whether the browser took it. */
export function write(store: Store, key: string, value: unknown): boolean {
  try {
    window[store].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function sharedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** This tab's choice, or else the last one that any tab made. */
export function recall(choice: string): unknown {
  const key = `reversi.1.${choice}`;
  return read("sessionStorage", key) ?? read("localStorage", key);
}

export function remember(choice: string, value: string): void {
  write("sessionStorage", `reversi.1.${choice}`, value);
  write("localStorage", `reversi.1.${choice}`, value);
}
