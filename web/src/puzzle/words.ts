import { byId } from "../shared/dom";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Show a problem in its place, or clear the place. */
export function complain(id: string, message = ""): void {
  Object.assign(byId(id), { textContent: sentence(message), hidden: !message });
}
