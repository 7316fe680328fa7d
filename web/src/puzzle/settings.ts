/** The generator's form. Every change makes a level. */
import { call, messageOf } from "../shared/api";
import { byId, notify } from "../shared/dom";
import type { Pack } from "../shared/levels";
import { capitalized } from "../shared/words";
import { TYPED_FIELDS } from "./history";
import { change, type Fields, watch, work } from "./work";

const form = byId<HTMLFormElement>("settings");
const inputs = [...form.querySelectorAll<HTMLInputElement>("[name]")];
const input = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
let making: AbortController | undefined;
let typing: number | undefined;

export function startSettings(): void {
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = (event) => {
    const isTyped = (event.target as Element).matches(TYPED_FIELDS);
    stop();
    showBusy(true);
    typing = setTimeout(generate, isTyped ? 250 : 0);
  };
  byId("another").onclick = () => {
    input("seed").value = "";
    generate();
  };
  watch((before) => {
    // A level that is still being made must not land on one that the user has turned to since.
    if (work.level !== before.level) stop();
    if (work.fields !== before.fields) fill(work.fields);
  });
  if (!work.level) generate();
}

function stop(): void {
  clearTimeout(typing);
  making?.abort();
  showBusy(false);
}

function showBusy(busy: boolean): void {
  byId("busy").hidden = !busy;
  byId("stage").ariaBusy = String(busy);
}

function fill(fields: Fields): void {
  for (const each of inputs) {
    const value = fields[each.name];
    if (typeof value === "boolean") each.checked = value;
    else if (value !== undefined && value !== each.value) each.value = value;
  }
  showProblem("");
}

function showProblem(message: string): void {
  notify("settings-problem", capitalized(message));
  for (const each of inputs) each.ariaInvalid = String(message.startsWith(each.name));
  input("grid").disabled = Boolean(input("board").value.trim());
  input("cuts").disabled = !input("triangles").checked;
}

async function generate(): Promise<void> {
  stop();
  showProblem("");
  showBusy(true);
  making = new AbortController();
  const { signal } = making;
  const read = (each: HTMLInputElement) => (each.type === "checkbox" ? each.checked : each.value);
  const fields = Object.fromEntries(inputs.map((each) => [each.name, read(each)]));
  const given = inputs.filter((each) => !each.disabled && each.value.trim());
  // Values go as they were typed: a number would round a long seed.
  const { seed, ...settings } = Object.fromEntries(given.map((each) => [each.name, read(each)]));
  try {
    const [level] = (await call<Pack>("puzzles/generate", { seed, settings }, signal)).levels;
    const keepsBlank = document.activeElement === input("seed");
    if (!seed && !keepsBlank) fields.seed = level.seed ?? "";
    change({ fields, level, index: null });
  } catch (error) {
    if (signal.aborted) return;
    showBusy(false);
    showProblem(messageOf(error));
  }
}
