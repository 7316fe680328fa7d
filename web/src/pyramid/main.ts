/** The inspector: a change redraws the maps at once, and the rest when the changes pause. */
import { call, messageOf } from "../shared/api";
import { addBar } from "../shared/bar";
import { byId, element, notify, write } from "../shared/dom";
import type { Cell } from "../voxel";
import { Address, randomSeed } from "./address";
import type { Form, Preview, Proof, Survey } from "./answers";
import { addDownloads } from "./downloads";
import { showFeatures, showProof, showVerdict } from "./findings";
import { SettingsForm } from "./form";
import { Maps } from "./maps";
import { NewestJob } from "./newest-job";
import { Stage } from "./stage";

const PAUSE_MILLISECONDS = 300;
const ADDRESS_MILLISECONDS = 120;

function complain(error: unknown): void {
  notify("problem", messageOf(error));
  byId("problem").scrollIntoView({ block: "nearest" });
}

/** The enlarged maps hide the 3D view, and on a phone it is far above the buttons that steer it. */
function revealStage(): void {
  if (byId("enlarge").ariaPressed === "true") byId("enlarge").click();
  byId("view").scrollIntoView({ block: "nearest" });
}

function start(form: Form): void {
  const address = new Address(form.generator);
  const seed = byId<HTMLInputElement>("seed");
  const routeSwitch = byId<HTMLInputElement>("show-route");
  const upload = byId<HTMLInputElement>("heightmap");
  const stage = new Stage(form.phases);
  const maps = new Maps((floor) => {
    revealStage();
    stage.visitFloor(floor);
  });
  const settings = new SettingsForm(form, (key, text) => edit(() => address.set(key, text)));
  const previews = new NewestJob((error) => {
    complain(error);
    settings.blame(messageOf(error));
    byId("maps").classList.add("outdated");
    byId("command").replaceChildren();
    giveUp("There is no tomb to show. The reason is under the seed.");
  });
  const surveys = new NewestJob(giveUp);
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

  /** Before a button that discards a tomb acts, so that Back leads to that tomb again. */
  function keepInHistory(): void {
    history.replaceState(null, "", `?${address.query}`);
    history.pushState(null, "");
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
    write("copy", "Copy");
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
      notify("problem");
      notify("warning", preview.warnings.join(" "));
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
    showFeatures(found.places, address.game, ({ kind, position }) => {
      revealStage();
      if (kind === "entrance") stage.visitOutside(position);
      else stage.visit(position);
    });
    const proof = await call<Proof>(`pyramid/proof?${query}`);
    if (isStale()) return;
    showProof(proof, (cell) => {
      revealStage();
      stage.visit(cell);
    });
    route = proof.route;
    drawRoute();
  }

  seed.value = address.seed;
  seed.onchange = () => edit(() => Object.assign(address, { seed: seed.value }));
  byId("random").onclick = () => {
    keepInHistory();
    seed.value = randomSeed();
    seed.dispatchEvent(new Event("change"));
  };
  byId("reset").onclick = () => {
    keepInHistory();
    edit(() => address.reset());
  };
  addEventListener("popstate", () => {
    clearTimeout(addressing);
    location.reload();
  });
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
    navigator.clipboard
      .writeText(byId("command").textContent)
      .then(() => write("copy", "Copied"), complain);
  addDownloads(form.formats, address, complain);
  settings.show(form.defaults, address.texts);
  refresh();
}

addBar();
call<Form>("pyramid/form").then(start, complain);
