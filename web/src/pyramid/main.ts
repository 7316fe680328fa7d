/** The inspector: a change redraws the maps at once, and the rest when the changes pause. */
import { call, messageOf } from "../shared/api";
import { addBar } from "../shared/bar";
import { byId, element } from "../shared/dom";
import type { Cell } from "../voxel";
import { Address, randomSeed } from "./address";
import type { Form, Preview, Proof, Survey } from "./answers";
import { addDownloads } from "./downloads";
import { showFeatures, showProof, showVerdict } from "./findings";
import { SettingsForm } from "./form";
import { Latest } from "./latest";
import { Maps } from "./maps";
import { Stage } from "./stage";

const PAUSE_MILLISECONDS = 300;
const ADDRESS_MILLISECONDS = 120;

function tell(id: string, text: string): void {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

function complain(error: unknown): void {
  tell("problem", messageOf(error));
  byId("problem").scrollIntoView({ block: "nearest" });
}

function start(form: Form): void {
  const address = new Address(form.generator);
  const seed = byId<HTMLInputElement>("seed");
  const routeSwitch = byId<HTMLInputElement>("show-route");
  const upload = byId<HTMLInputElement>("heightmap");
  const stage = new Stage(form.phases);
  const maps = new Maps((floor) => {
    if (byId("enlarge").ariaPressed === "true") byId("enlarge").click();
    stage.visitFloor(floor);
  });
  const settings = new SettingsForm(form, (key, text) => edit(() => address.set(key, text)));
  const previews = new Latest((error) => {
    complain(error);
    settings.blame(messageOf(error));
    byId("maps").classList.add("outdated");
    byId("command").replaceChildren();
    giveUp("Nothing to show until the seed and settings are accepted.");
  });
  const surveys = new Latest(giveUp);
  let route: Cell[] = [];
  let pause = 0;
  let addressing = 0;

  function giveUp(reason: unknown): void {
    stage.fail(reason);
    showVerdict("Not checked");
  }

  function edit(change: () => void): void {
    change();
    address.generator = String(form.generator);
    refresh();
  }

  function drawRoute(): void {
    maps.draw(routeSwitch.checked ? route : []);
    stage.showRoute(routeSwitch.checked ? route : []);
  }

  function refresh(): void {
    const { query } = address;
    // Browsers refuse to change the address as often as a slider moves.
    clearTimeout(addressing);
    addressing = setTimeout(
      () => history.replaceState(null, "", `?${query}`),
      ADDRESS_MILLISECONDS,
    );
    clearTimeout(pause);
    surveys.cancel();
    route = [];
    stage.showRoute(route);
    stage.wait();
    showVerdict("Checking…");
    byId<HTMLAnchorElement>("walk").href = address.game;
    byId("walk-here").hidden = true;
    byId("features").replaceChildren(element("p", { className: "empty" }, "No tomb yet"));
    byId("drop-heightmap").hidden = byId("save-heightmap").hidden = !address.heightmap;
    previews.run(async (isStale) => {
      const preview = await call<Preview>(`pyramid/floors?${query}`);
      // Answers come in order, so even during a drag this is newer than what it replaces.
      maps.show(preview);
      if (isStale()) return;
      byId("maps").classList.remove("outdated");
      settings.show(preview.settings);
      settings.blame("");
      tell("problem", "");
      tell("warning", preview.warnings.join(" "));
      // A span to each word, so that no line breaks after the dashes of an option.
      const words = preview.command.split(/(?<= )/).map((word) => element("span", {}, word));
      byId("command").replaceChildren(...words);
      document.title = `Tomb ${preview.seed} · Levelsmith`;
      pause = setTimeout(() => surveys.run((stale) => survey(query, stale)), PAUSE_MILLISECONDS);
    });
  }

  async function survey(query: string, isStale: () => boolean): Promise<void> {
    const found = await call<Survey>(`pyramid/plan?${query}`);
    if (isStale()) return;
    stage.load(query, found);
    showFeatures(found.places, address.game, ({ kind, position }) =>
      kind === "entrance" ? stage.visitOutside(position) : stage.visit(position),
    );
    const proof = await call<Proof>(`pyramid/proof?${query}`);
    if (isStale()) return;
    showProof(proof, (cell) => stage.visit(cell));
    route = proof.route;
    drawRoute();
  }

  seed.value = address.seed;
  seed.onchange = () => edit(() => Object.assign(address, { seed: seed.value }));
  byId("random").onclick = () => {
    seed.value = randomSeed();
    seed.dispatchEvent(new Event("change"));
  };
  byId("reset").onclick = () => edit(() => address.reset());
  byId("choose-heightmap").onclick = () => upload.click();
  byId("drop-heightmap").onclick = () => edit(() => Object.assign(address, { heightmap: null }));
  upload.onchange = async () => {
    if (!upload.files?.length) return;
    await call<{ digest: string }>("heightmaps", upload.files[0]).then(
      ({ digest }) => edit(() => Object.assign(address, { heightmap: digest })),
      complain,
    );
    upload.value = "";
  };
  routeSwitch.onchange = drawRoute;
  byId("enlarge").onclick = () => {
    byId("enlarge").ariaPressed = String(document.body.classList.toggle("large-maps"));
  };
  byId("copy").onclick = () =>
    navigator.clipboard.writeText(byId("command").textContent).catch(complain);
  addDownloads(form.formats, address, complain);
  settings.show(form.defaults, address.texts);
  refresh();
}

addBar();
call<Form>("pyramid/form").then(start, complain);
