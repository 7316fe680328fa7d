/** The 3D view with its controls. It fetches the meshes for a tomb, a phase and a cut. */
import { Vector3 } from "three";
import { messageOf, request } from "../shared/api";
import { byId, spinner } from "../shared/dom";
import { inWords } from "../shared/words";
import { type Cell, type Kit, readKit, readMeshes } from "../voxel";
import type { Floor, Plan, Survey } from "./answers";
import { carriedHeight, isSameSize } from "./carry";
import { NewestJob } from "./newest-job";
import { View } from "./view";

const FROM_AFAR = new Vector3(0.55, 0.52, 1);
const FROM_ABOVE = new Vector3(0.3, 1.25, 0.8);
const UNDERCROFT_CUT = 7;

const bytes = async (path: string) => (await request(path)).arrayBuffer();

export class Stage {
  /** Whether the last attempt to show a tomb ended in an error. */
  hasFailed = false;
  private readonly cut = byId<HTMLInputElement>("cut");
  private readonly phase = byId<HTMLInputElement>("phase");
  private readonly scenes = new NewestJob((error) => this.fail(error));
  private readonly lids = new NewestJob((error) => {
    this.say(messageOf(error));
    this.isLidFailureShown = true;
  });
  private readonly view = openView();
  private wanted?: { query: string; survey: Survey };
  private shown?: { query: string; survey: Survey; until: string };
  private kit?: { materials: string; kit: Kit };
  private isLidFailureShown = false;
  private waitingVisit?: (plan: Plan) => void;

  constructor(private readonly phases: string[]) {
    this.phase.value = this.phase.max = String(phases.length - 1);
    const step = (by: number) => {
      this.phase.valueAsNumber += by;
      this.fetchScene();
    };
    this.phase.oninput = () => step(0);
    byId("earlier").onclick = () => step(-1);
    byId("later").onclick = () => step(1);
    this.cut.oninput = () => this.cutAt(this.cut.valueAsNumber);
    byId("overview").onclick = () => {
      this.cutAt(Infinity);
      this.frame();
    };
    this.fetchScene();
  }

  /** What is shown is out of date, and another tomb is on its way. */
  wait(): void {
    this.scenes.cancel();
    this.wanted = this.waitingVisit = undefined;
    this.view?.pin.remove();
    this.say("Building the tomb", true);
  }

  load(query: string, survey: Survey): void {
    this.wanted = { query, survey };
    this.fetchScene();
  }

  fail(error: unknown): void {
    this.scenes.cancel();
    this.lids.cancel();
    this.shown = undefined;
    this.cut.disabled = true;
    byId("cut-text").textContent = "";
    this.view?.pin.remove();
    this.view?.empty();
    this.say(messageOf(error));
    this.hasFailed = true;
  }

  showRoute(cells: Cell[]): void {
    this.view?.route.follow(cells);
    this.view?.redraw();
  }

  /** Open the roof over a cell, fly there, and point at it. */
  visit(cell: Cell, label: string): void {
    this.onceShown(({ ground_y, chamber_y, floors, pitch }) => {
      const y = cell[1];
      const slab = floors.findLast((each) => each < y + 2);
      const roof = slab === undefined ? chamber_y + UNDERCROFT_CUT : slab + pitch - 2;
      this.cutAt(Math.max(y > ground_y ? y + 4 : roof, y + 2));
      this.view?.pin.put(cell, label);
      this.view?.look(new Vector3(...cell).addScalar(0.5), 15, FROM_ABOVE);
    });
  }

  visitOutside(cell: Cell, label: string): void {
    this.onceShown(() => {
      this.cutAt(Infinity);
      this.view?.pin.put(cell, label);
      this.view?.look(new Vector3(...cell).addScalar(0.5), 18, FROM_AFAR);
    });
  }

  visitFloor({ y, radius }: Floor): void {
    this.onceShown(({ center, pitch, cell_pitch }) => {
      this.cutAt(y + Math.min(pitch - 1, 5));
      this.view?.pin.remove();
      this.view?.look(new Vector3(center[0], y, center[1]), (radius + 2) * cell_pitch, FROM_ABOVE);
    });
  }

  /** A tomb's maps and features can be pressed before its meshes have come. */
  private onceShown(visit: (plan: Plan) => void): void {
    const { shown, wanted } = this;
    const isCurrent = shown && shown.survey === wanted?.survey;
    this.waitingVisit = isCurrent ? undefined : visit;
    if (isCurrent) visit(shown.survey.plan);
  }

  private frame(fly = true): void {
    if (!this.shown) return;
    const { lo, hi } = this.shown.survey;
    const [low, high] = [new Vector3(...lo), new Vector3(...hi)];
    const middle = low
      .clone()
      .lerp(high, 0.5)
      .setY(low.y * 0.6 + high.y * 0.4);
    this.view?.look(middle, low.distanceTo(high) * 0.44, FROM_AFAR, fly);
  }

  private fetchScene(): void {
    const index = this.phase.valueAsNumber;
    const until = this.phases[index];
    byId("phase-text").textContent = `${index + 1} of ${this.phases.length} · ${inWords(until)}`;
    const { wanted, view } = this;
    if (!wanted) return;
    if (!view) return void this.say("This browser has no WebGL 2, so there is no 3D view.");
    this.say("Building the tomb", true);
    this.scenes.run(async (isStale) => {
      const { query, survey } = wanted;
      const materials = JSON.stringify(survey.materials);
      if (this.kit?.materials !== materials)
        this.kit = { materials, kit: readKit(await bytes(`pyramid/kit?${query}`)) };
      const meshes = await bytes(`pyramid/scene?${query}&until=${until}`);
      if (isStale()) return;
      const before = this.shown?.survey.plan;
      const cut = this.cut.value === this.cut.max ? Infinity : this.cut.valueAsNumber;
      this.shown = { ...wanted, until };
      view.show(this.kit.kit, readMeshes(meshes));
      Object.assign(this.cut, { min: survey.lo[1] + 1, max: survey.hi[1], disabled: false });
      this.cutAt(before ? Math.round(carriedHeight(cut, before, survey.plan)) : Infinity);
      this.follow(before, survey.plan);
      this.say("");
      if (this.waitingVisit) this.onceShown(this.waitingVisit);
    });
  }

  /** Keep the camera on the same spot of a tomb that has moved, and frame one of a new size. */
  private follow(from: Plan | undefined, to: Plan): void {
    if (!from || !isSameSize(from, to)) return void this.frame(false);
    const [east, south] = [to.center[0] - from.center[0], to.center[1] - from.center[1]];
    this.view?.carry(({ x, y, z }) => new Vector3(x + east, carriedHeight(y, from, to), z + south));
  }

  private cutAt(asked: number): void {
    if (!this.shown) return;
    const { query, until, survey } = this.shown;
    this.cut.valueAsNumber = Math.min(asked, survey.hi[1]);
    const height = this.cut.valueAsNumber;
    const isWhole = height === survey.hi[1];
    byId("cut-text").textContent = isWhole ? "none" : `y = ${height}`;
    // The cut moves when its lid arrives, so that the stone never looks hollow.
    this.lids.run(async () => {
      const path = `pyramid/section?${query}&until=${until}&y=${height}`;
      const lid = isWhole ? [] : readMeshes(await bytes(path));
      if (this.shown?.query === query) this.view?.cutAt(height, lid);
      if (this.isLidFailureShown) this.say("");
    });
  }

  private say(text: string, busy = false): void {
    this.hasFailed = this.isLidFailureShown = false;
    byId("status").replaceChildren(busy ? spinner() : "", text);
    byId("status").hidden = !text;
  }
}

function openView(): View | undefined {
  try {
    return new View(byId("view"));
  } catch {
    return undefined;
  }
}
