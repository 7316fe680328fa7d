/** The 3D view with its controls. It fetches the meshes for a level, a phase and a cut. */
import { Vector3 } from "three";
import { messageOf, request } from "../shared/api";
import { byId, spinner } from "../shared/dom";
import { inWords } from "../shared/words";
import { type Cell, type Kit, readKit, readMeshes } from "../voxel";
import type { Form, Outline, Point, StoreyMap } from "./answers";
import { isDrawn, type Mark } from "./marks";
import { NewestJob } from "./newest-job";
import type { Walk } from "./route";
import { routeFor } from "./routes";
import { carriedHeight, cutOver, cutThrough, isNearlySameSize } from "./storeys";
import { View } from "./view";
import { badgePoint } from "./view-marks";

interface Level {
  query: string;
  outline: Outline;
  marks: Mark[];
  /** Its (x, z). A camera keeps its place beside this when the level moves. */
  middle: Point;
}

const MARK_CUT = 4;
const FROM_AFAR = new Vector3(0.55, 0.52, 1);
const FROM_ABOVE = new Vector3(0.3, 1.25, 0.8);

const bytes = async (path: string) => (await request(path)).arrayBuffer();

export class Stage {
  /** Whether the last attempt to show a level ended in an error. */
  hasFailed = false;
  private readonly cut = byId<HTMLInputElement>("cut");
  private readonly phase = byId<HTMLInputElement>("phase");
  private readonly scenes = new NewestJob((error) => this.fail(error));
  private readonly lids = new NewestJob((error) => {
    this.say(messageOf(error));
    this.isLidFailureShown = true;
  });
  private readonly view = openView();
  private wanted?: Level;
  private shown?: Level & { phasedQuery: string };
  private kit?: { materials: string; kit: Kit };
  private isLidFailureShown = false;
  private waitingVisit?: (outline: Outline) => void;

  constructor(private readonly form: Form) {
    const { phases } = form;
    byId("phase-label").hidden = byId("phase-row").hidden = !phases.length;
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

  /** What is shown is out of date, and another level is on its way. */
  wait(): void {
    this.scenes.cancel();
    this.wanted = this.waitingVisit = undefined;
    this.view?.pin.remove();
    this.view?.marks.show([]);
    this.say(`Building the ${this.form.noun}`, true);
  }

  load(level: Level): void {
    this.wanted = level;
    this.fetchScene();
  }

  fail(error: unknown): void {
    this.scenes.cancel();
    this.lids.cancel();
    this.shown = undefined;
    this.cut.disabled = true;
    byId("cut-text").textContent = "";
    this.view?.pin.remove();
    this.view?.marks.show([]);
    this.view?.empty();
    this.say(messageOf(error));
    this.hasFailed = true;
  }

  showWalk(walk: Walk): void {
    this.view?.route.follow(walk);
    this.view?.redraw();
  }

  /** Open the roof over a cell, fly there, and point at it. */
  visit(cell: Cell, label: string): void {
    this.onceShown((outline) => {
      this.cutAt(cutOver(cell[1], outline));
      this.view?.pin.put(cell, label);
      this.view?.look(new Vector3(...cell).addScalar(0.5), 15, FROM_ABOVE);
    });
  }

  /** A gate has stone over it, so the cut goes through the gate itself. */
  visitMark(mark: Mark): void {
    if (!isDrawn(mark)) return void this.visit(mark.cell, mark.label);
    this.onceShown(() => {
      const cut = Math.min(mark.cell[1] + MARK_CUT, mark.box?.[1][1] ?? Infinity);
      this.cutAt(cut);
      this.view?.pin.putOverBadge(badgePoint(mark, cut), mark.label);
      this.view?.look(new Vector3(...mark.cell).addScalar(0.5), 10, FROM_ABOVE);
    });
  }

  visitOutside(cell: Cell, label: string): void {
    this.onceShown(() => {
      this.cutAt(Infinity);
      this.view?.pin.put(cell, label);
      this.view?.look(new Vector3(...cell).addScalar(0.5), 18, FROM_AFAR);
    });
  }

  visitStorey({ storey, lo, hi }: StoreyMap): void {
    this.onceShown((outline) => {
      const middle = new Vector3((lo[0] + hi[0]) / 2, storey.slab, (lo[1] + hi[1]) / 2);
      this.cutAt(cutThrough(storey, outline));
      this.view?.pin.remove();
      this.view?.look(middle, Math.max(hi[0] - lo[0], hi[1] - lo[1]) * 0.6, FROM_ABOVE);
    });
  }

  /** A level's maps and features can be pressed before its meshes have come. */
  private onceShown(visit: (outline: Outline) => void): void {
    const { shown, wanted } = this;
    const isCurrent = shown && shown.outline === wanted?.outline;
    this.waitingVisit = isCurrent ? undefined : visit;
    if (isCurrent) visit(shown.outline);
  }

  private frame(fly = true): void {
    if (!this.shown) return;
    const { lo, hi } = this.shown.outline;
    const [low, high] = [new Vector3(...lo), new Vector3(...hi)];
    const middle = low
      .clone()
      .lerp(high, 0.5)
      .setY(low.y * 0.6 + high.y * 0.4);
    this.view?.look(middle, low.distanceTo(high) * 0.44, FROM_AFAR, fly);
  }

  private fetchScene(): void {
    const { phases } = this.form;
    const index = this.phase.valueAsNumber;
    const until = phases.at(index);
    const isFinished = !until || until === phases.at(-1);
    if (until)
      byId("phase-text").textContent = `${index + 1} of ${phases.length} · ${inWords(until)}`;
    const { wanted, view } = this;
    if (!wanted) return;
    if (!view) return void this.say("This browser has no WebGL 2, so there is no 3D view.");
    this.say(`Building the ${this.form.noun}`, true);
    this.scenes.run(async (isStale) => {
      const { query, outline } = wanted;
      const phasedQuery = until ? `${query}&until=${until}` : query;
      const materials = JSON.stringify(outline.materials);
      if (this.kit?.materials !== materials)
        this.kit = { materials, kit: readKit(await bytes(routeFor("kit", query))) };
      const meshes = await bytes(routeFor("scene", phasedQuery));
      if (isStale()) return;
      const before = this.shown;
      const cut = this.cut.value === this.cut.max ? Infinity : this.cut.valueAsNumber;
      this.shown = { ...wanted, phasedQuery };
      view.show(this.kit.kit, readMeshes(meshes));
      view.marks.show(isFinished ? wanted.marks : []);
      Object.assign(this.cut, { min: outline.lo[1] + 1, max: outline.hi[1], disabled: false });
      this.cutAt(before ? carriedHeight(cut, before.outline, outline) : Infinity);
      this.follow(before, wanted);
      this.say("");
      if (this.waitingVisit) this.onceShown(this.waitingVisit);
    });
  }

  /** Keep the camera on the same spot of a level that has moved, and frame one of a new size. */
  private follow(from: Level | undefined, to: Level): void {
    if (!from || !isNearlySameSize(from.outline, to.outline)) return void this.frame(false);
    const [east, south] = [to.middle[0] - from.middle[0], to.middle[1] - from.middle[1]];
    this.view?.carry(
      ({ x, y, z }) => new Vector3(x + east, carriedHeight(y, from.outline, to.outline), z + south),
    );
  }

  private cutAt(asked: number): void {
    if (!this.shown) return;
    const { query, phasedQuery, outline } = this.shown;
    this.cut.valueAsNumber = Math.min(asked, outline.hi[1]);
    const height = this.cut.valueAsNumber;
    const isWhole = height === outline.hi[1];
    byId("cut-text").textContent = isWhole ? "none" : `y = ${height}`;
    // The cut moves when its lid arrives, so that the stone never looks hollow.
    this.lids.run(async () => {
      const path = routeFor("section", `${phasedQuery}&y=${height}`);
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
