/** The inspector: a change redraws the maps at once, and the rest when the changes pause. */
import { call, messageOf } from "../shared/api";
import { addBar } from "../shared/bar";
import { byId, element, notify, whileBusy } from "../shared/dom";
import { inWords } from "../shared/words";
import type { Cell } from "../voxel";
import { Address, randomSeed } from "./address";
import type { Form, Preview, Proof, Survey } from "./answers";
import { afterClick } from "./clicks";
import { CommandLine } from "./command";
import { addDownloads, hideDownloadProblem } from "./downloads";
import { showFeatures, showProof, showVerdict } from "./findings";
import { SettingsForm, unfold } from "./form";
import { HeightSlider } from "./height-slider";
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
    maps.mark(undefined);
    stage.visitFloor(floor);
  });
  const settings = new SettingsForm(form, (key, text) => edit(() => address.set(key, text)));
  const heightSlider = new HeightSlider(settings, address);
  const command = new CommandLine(address);
  const previews = new NewestJob((error) => {
    complain(error);
    settings.blame(messageOf(error));
    byId("maps").classList.add("outdated");
    command.empty();
    notify("warning");
    // Its button is the way out of an upload that is lost or will not do.
    if (address.heightmap) unfold(byId("drop-heightmap"));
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
    byId<HTMLAnchorElement>("walk").href = address.game;
    afterClick(() => {
      showStrays();
      refresh();
    });
  }

  function showStrays(): void {
    const rows = address
      .strays((key) => settings.has(key))
      .map((text) => {
        const onclick = () => edit(() => address.remove(text));
        const properties = { type: "button", ariaLabel: `Remove ${text}`, onclick } as const;
        return element(
          "li",
          {},
          element("code", {}, text),
          element("button", properties, "Remove"),
        );
      });
    byId("strays").replaceChildren(...rows);
  }

  function visit(cell: Cell, label: string, isOutside = false): void {
    revealStage();
    maps.mark(cell);
    if (isOutside) stage.visitOutside(cell, label);
    else stage.visit(cell, label);
  }

  /** Before a button that discards a tomb acts, so that Back leads to that tomb again. */
  function keepInHistory(): void {
    history.replaceState(null, "", `?${address.query}`);
    history.pushState(null, "");
  }

  function drawRoute(): void {
    maps.showRoute(routeSwitch.checked ? route : []);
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
    byId("walk-here").hidden = true;
    notify("upload-problem");
    hideDownloadProblem();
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
      command.show(query, preview.command);
      document.title = `Tomb ${preview.seed} · Levelsmith`;
      pause = setTimeout(() => surveys.run((stale) => survey(query, stale)), PAUSE_MILLISECONDS);
    });
    heightSlider.fit();
  }

  async function survey(query: string, isStale: () => boolean): Promise<void> {
    const found = await call<Survey>(`pyramid/plan?${query}`);
    if (isStale()) return;
    stage.load(query, found);
    showFeatures(found.places, address.game, ({ kind, room_kind, position }) =>
      visit(position, inWords(room_kind ?? kind), kind === "entrance"),
    );
    const proof = await call<Proof>(`pyramid/proof?${query}`);
    if (isStale()) return;
    showProof(proof, visit);
    command.show(query, proof.command);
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
  // One who comes back from the terminal may have started the studio again, or mended a plugin.
  addEventListener("focus", () => stage.hasFailed && refresh());
  byId("choose-heightmap").onclick = () => upload.click();
  byId("drop-heightmap").onclick = () => edit(() => Object.assign(address, { heightmap: null }));
  upload.onchange = async () => {
    const [file] = upload.files ?? [];
    if (!file) return;
    notify("upload-problem");
    const path = `heightmaps?${new URLSearchParams({ name: file.name })}`;
    const uploading = call<{ digest: string }>(path, file).then(
      ({ digest }) => edit(() => Object.assign(address, { heightmap: digest })),
      (error) => notify("upload-problem", messageOf(error)),
    );
    await whileBusy(byId("choose-heightmap"), uploading);
    upload.value = "";
  };
  routeSwitch.onchange = drawRoute;
  byId("enlarge").onclick = () => {
    byId("enlarge").ariaPressed = String(document.body.classList.toggle("large-maps"));
  };
  addDownloads(form.formats, address);
  settings.show(form.defaults, address.texts);
  byId<HTMLAnchorElement>("walk").href = address.game;
  showStrays();
  refresh();
}

addBar();
call<Form>("pyramid/form").then(start, complain);
