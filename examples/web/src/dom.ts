// Finding and making elements. Text only ever goes in as text.

export function byId<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} named ${id}`);
  return found;
}

export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const select = (id: string): HTMLSelectElement => byId(id, HTMLSelectElement);

/** Leaves an unchanged text alone, since a screen reader would say it again. */
export function setText(id: string, text: string): void {
  const target = byId(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export function element(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElement {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: string[]
): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled<T extends Element>(
  made: T,
  attributes: Record<string, string | number>,
  children: (Node | string)[],
): T {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Whether a key or a paste is meant for a field that takes text. */
export function isTyping({ target }: Event): boolean {
  return (
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.type !== "file")
  );
}
