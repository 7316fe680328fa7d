/** Which levels of the pack do not pass `puzzle check`. The server is asked in the background. */
import { call, messageOf } from "../shared/api";
import type { Level } from "../shared/levels";
import { counted } from "../shared/words";
import type { Entry } from "./entries";

/** What `puzzle check` says of a level. */
export interface Outcome {
  problems: string[];
  /** The problems that are no faults, but claims that could not be decided. */
  undecided: string[];
}

/** Why a level does not pass. */
export interface Standing {
  words: string;
  tone: "bad" | "warn";
  reason: string;
}

const LEVELS_A_REQUEST = 50;
// Each cell of a stroke makes a new level, and only the last is worth checking.
const SETTLE_MS = 150;
const RETRY_MS = 5000;

const outcomes = new WeakMap<Level, Outcome>();
/** Why the server could not be asked, for levels that have no outcome yet. */
const failures = new WeakMap<Level, string>();
let asking: AbortController | undefined;
let waiting: number | undefined;

/** Nothing for a level that passes, or whose turn has not come. */
export function standingOf(level: Level): Standing | undefined {
  const [outcome, reason] = [outcomes.get(level), failures.get(level)];
  if (outcome) return standingFrom(outcome);
  return reason ? { words: "Not checked", tone: "warn", reason } : undefined;
}

export function standingFrom({ problems, undecided }: Outcome): Standing | undefined {
  const faults = problems.filter((problem) => !undecided.includes(problem));
  if (faults.length)
    return { words: counted(faults.length, "fault"), tone: "bad", reason: faults[0] };
  if (undecided.length) return { words: "Not proved", tone: "warn", reason: undecided[0] };
  return undefined;
}

/** Check the entries in order, in place of any that were asked for before. */
export function checkPack(entries: Entry[], onNews: () => void, delay = SETTLE_MS): void {
  asking?.abort();
  clearTimeout(waiting);
  waiting = setTimeout(() => checkInTurn(entries, onNews), delay);
}

async function checkInTurn(entries: Entry[], onNews: () => void): Promise<void> {
  asking = new AbortController();
  const { signal } = asking;
  const due = entries.map(({ level }) => level).filter((level) => !outcomes.has(level));
  try {
    while (due.length) {
      const levels = due.slice(0, LEVELS_A_REQUEST);
      // The server answers for as many as it has time for.
      for (const outcome of await call<Outcome[]>("puzzles/check", { levels }, signal))
        outcomes.set(due.shift() as Level, outcome);
      onNews();
    }
  } catch (error) {
    if (signal.aborted) return;
    for (const level of due) failures.set(level, messageOf(error));
    onNews();
    checkPack(entries, onNews, RETRY_MS);
  }
}
