/** The screens that stand in for play: loading, the menu, and failure. */
import { byId, notify, write } from "../shared/dom";
import { type Place, placeButtons } from "../shared/places";
import { beginWait } from "../shared/waiting";
import { capitalized, counted } from "../shared/words";
import { GENERATOR, NOUN } from "./level";
import type { Start, State } from "./messages";
import { canMine, type Quest } from "./quest";

export type Phase = "offer" | "loading" | "menu" | "playing" | "failed";

// The page begins in the phase "loading".
let endWait = beginWait();

export function showPhase(phase: Phase): void {
  if (document.body.dataset.phase === phase) return;
  document.body.dataset.phase = phase;
  endWait();
  if (phase === "loading") endWait = beginWait();
  if (phase === "menu") byId("enter").focus({ preventScroll: true });
}

/** Without a share, the bar only shows that work goes on. */
export function showProgress(title: string, share?: number): void {
  write("loading-title", title);
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}

/** With `isInTheSave`, the run is what stands in the way, so a fresh start is offered. */
export function showFailure(title: string, reason: string, isInTheSave = false): void {
  byId("afresh").hidden = !isInTheSave;
  write("failure", title);
  write("reason", reason);
  showPhase("failed");
  if (document.pointerLockElement) document.exitPointerLock();
}

/** The browser's own `confirm` would stop the page from reading its connection, and so lose it. */
export function ask(
  title: string,
  text: string,
  verb: string,
  yes: () => void,
  no = () => {},
): void {
  write("leaving-title", title);
  write("leaving-text", text);
  write("leaving-yes", verb);
  // The second click of a double one may land on the button that has just appeared under it.
  byId("leaving-yes").onclick = ({ detail }) => detail < 2;
  const question = byId<HTMLDialogElement>("leaving");
  question.returnValue = "";
  question.onclose = () => (question.returnValue === "yes" ? yes() : no());
  question.showModal();
}

/** As "12:05". */
export function clock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function warn(text: string): void {
  notify("warning", text);
}

export function showTomb(
  start: Start,
  query: URLSearchParams,
  visit: (place: Place) => void,
): void {
  document.title = `Walk ${NOUN} ${start.seed} · Levelsmith`;
  write("about", `${capitalized(NOUN)} ${start.seed} · ${counted(floorsOf(start), "floor")}`);
  warn(start.warnings.join(" "));
  byId("places").replaceChildren(...placeButtons(start.places, visit));
  const tomb = new URLSearchParams(query);
  for (const name of ["at", "set", "full", "stepped"]) tomb.delete(name);
  byId("offer").hidden = !start.short;
  byId<HTMLAnchorElement>("full").href = `?${tomb}&full`;
  for (const each of start.set) tomb.append("set", each);
  byId<HTMLAnchorElement>("inspect").href = `/${GENERATOR}?${tomb}`;
}

export function showGoal(state: State, quest: Quest, begun: boolean): void {
  write("menu-title", begun ? "Paused" : `Walk the ${NOUN}`);
  byId("start-over").hidden = !state.tick;
  write("enter", begun ? "Resume" : `Enter the ${NOUN}`);
  write("goal", state.won ? "You have won, and may look around." : taskOf(state, quest));
}

function taskOf(state: State, quest: Quest): string {
  const price = quest.price(state);
  const needsKeys = quest.shutLocks(state).some(({ needs }) => needs !== "gold");
  const tasks = [
    canMine(state) ? "Find the way down" : "Explore",
    ...(needsKeys ? ["open the locked doors"] : []),
    ...(price ? [`mine ${price} gold`, "strike the offering door to pay"] : []),
    `reach the ${quest.goalName(state)}`,
  ];
  return `${new Intl.ListFormat("en").format(tasks)}.`;
}

/** The storeys over and under a tomb's mazes are not counted as floors. */
function floorsOf({ storeys }: Start): number {
  return storeys.filter(({ name }) => name.startsWith("floor")).length || 1;
}
