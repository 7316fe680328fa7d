/** A note at the foot of the page that says what the studio is doing, once a wait passes a second. */
import { element, spinner } from "./dom";

const PATIENCE_MILLISECONDS = 1000;
const POLL_MILLISECONDS = 500;
const USUAL_WORDS = "Working";

const longWaits = new Set<object>();
let note: HTMLElement | undefined;

/** Call what it gives when the wait is over. */
export function beginWait(): () => void {
  const wait = {};
  const timer = setTimeout(() => {
    longWaits.add(wait);
    if (!note) showNote();
  }, PATIENCE_MILLISECONDS);
  return () => {
    clearTimeout(timer);
    longWaits.delete(wait);
    if (longWaits.size) return;
    note?.remove();
    note = undefined;
  };
}

async function showNote(): Promise<void> {
  // A page without the bar may have no studio behind it.
  const bar = document.querySelector("nav.bar");
  if (!bar) return;
  const words = element("span", {}, USUAL_WORDS);
  const shown = element("p", { className: "waiting", ariaLive: "polite" }, spinner(), words);
  note = shown;
  bar.after(shown);
  while (note === shown) {
    const doing = (await stages()).at(-1) ?? USUAL_WORDS;
    if (words.textContent !== doing) words.textContent = doing;
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  }
}

async function stages(): Promise<string[]> {
  const response = await fetch("/api/progress").catch(() => undefined);
  return response?.ok ? response.json().catch(() => []) : [];
}
