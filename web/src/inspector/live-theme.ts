/** Follows the folder of `--theme`: tells of each good version, and lists a bad one's mistakes. */
import { listen } from "../shared/api";
import { byId, element } from "../shared/dom";
import type { ThemeReading } from "./answers";
import type { Comeback } from "./comeback";
import { routeFor } from "./routes";

export async function followTheme(comeback: Comeback, changed: () => void): Promise<never> {
  let last: ThemeReading | undefined;
  let isAway = false;
  for (;;) {
    await whenVisible();
    const after: string | undefined = isAway ? undefined : last?.version;
    const reading: ThemeReading | undefined = await readingAfter(after);
    isAway = byId("mistakes").classList.toggle("away", !reading);
    if (!reading) {
      showNotice("The studio does not answer. The theme is followed again once it is back.");
      await comeback.wait();
      continue;
    }
    // Equal mistakes are left alone, so that a screen reader does not hear them again.
    if (reading.version !== after) showMistakes(reading);
    if (last && reading.digest !== last.digest) changed();
    last = reading;
  }
}

function readingAfter(version?: string): Promise<ThemeReading | undefined> {
  const query = version && `after=${version}`;
  return listen<ThemeReading>(routeFor("theme", query)).catch(() => undefined);
}

/** A browser has only a few connections to one server, so a hidden tab must not hold one. */
async function whenVisible(): Promise<void> {
  while (document.hidden)
    await new Promise((resume) => addEventListener("visibilitychange", resume, { once: true }));
}

function showMistakes({ name, mistakes }: ThemeReading): void {
  const rows = mistakes.map(({ file, line, message }) =>
    element("li", {}, element("code", {}, line ? `${file}, line ${line}` : file), ": ", message),
  );
  const count = rows.length === 1 ? "a mistake" : `${rows.length} mistakes`;
  showNotice(`The theme “${name}” has ${count}. The last good view stays.`, rows);
  byId("mistakes").hidden = !rows.length;
}

function showNotice(heading: string, rows: HTMLElement[] = []): void {
  byId("mistakes").replaceChildren(element("strong", {}, heading), element("ul", {}, ...rows));
  byId("mistakes").hidden = false;
}
