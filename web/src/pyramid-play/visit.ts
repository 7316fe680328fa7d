/** One connection, and so one game: it hands each message to whatever shows it. */
import type { WebGLRenderer } from "three";
import { messageOf } from "../shared/api";
import type { Place } from "../shared/places";
import { readable } from "../shared/query";
import { readKit, readMeshes } from "../voxel";
import { standsAt, yawAt } from "./arrival";
import { Hud } from "./hud";
import type { Input } from "./input";
import type { Message, Start, State } from "./messages";
import { announce } from "./news";
import { Scenery } from "./scenery";
import {
  type Phase,
  showFailure,
  showGoal,
  showPhase,
  showProgress,
  showTomb,
  warn,
} from "./screens";

const SECONDS_WORTH_KEEPING = 60;
const LOST = "The studio no longer answers. Check that it is running, then start this tomb again.";

export class Visit {
  state?: State;
  /** How many boxes have yet to come. */
  lacking = 1;
  phase: Phase = "loading";
  scenery?: Scenery;
  private readonly socket: WebSocket;
  private start?: Start;
  private hud?: Hud;
  private loading?: { title: string; most: number; place?: Place };
  private begun = false;
  private running = false;
  private sentInput = "";
  private stepping?: { until: number; done: (state: State) => void };

  /** `engaged` is whether the player has the controls, and is not in the menu. */
  constructor(
    private readonly query: URLSearchParams,
    private readonly renderer: WebGLRenderer,
    private readonly input: Input,
    private engaged: boolean,
  ) {
    const scheme = location.protocol.replace("http", "ws");
    this.socket = new WebSocket(`${scheme}//${location.host}/api/pyramid/play?${query}`);
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = () => this.fail("The connection is lost", LOST);
    this.socket.onmessage = ({ data }) => {
      try {
        if (typeof data === "string") this.hear(JSON.parse(data));
        else this.receive(data);
      } catch (error) {
        this.fail("The tomb cannot be drawn", messageOf(error));
      }
    };
    Object.assign(input, { yaw: 0, pitch: 0, slot: 0 });
    this.load("Raising the tomb");
  }

  get address(): string {
    return `?${readable(this.query)}`;
  }

  /** Whether the player would mind losing this game, which lasts only as long as its connection. */
  get hasProgress(): boolean {
    const { state, start } = this;
    if (!state || !start || state.won || this.phase === "failed") return false;
    return state.gold > 0 || state.tick > SECONDS_WORTH_KEEPING * start.ticks_per_second;
  }

  engage(engaged: boolean): void {
    this.engaged = engaged;
    this.refresh();
  }

  teleport(index: number): void {
    const place = this.start?.places[index];
    if (!place) return;
    this.input.look(yawAt(place), 0);
    this.load("Lighting the torches", place);
    this.send({ type: "teleport", place: index });
  }

  step(ticks: number): Promise<State> {
    this.sendInput();
    this.send({ type: "step", ticks });
    return new Promise((done) => {
      this.stepping = { until: (this.state?.tick ?? 0) + ticks, done };
    });
  }

  sendInput(): void {
    if (!this.state) return;
    this.hud?.showHand(this.state, this.input);
    const message = { type: "input", ...this.input.controls };
    if (JSON.stringify(message) !== this.sentInput) this.send(message);
    this.sentInput = JSON.stringify(message);
  }

  draw(seconds: number, patient: boolean): void {
    if (!this.state) return;
    this.scenery?.draw(this.state, seconds, patient);
    this.hud?.minimap.draw(this.state, this.input.yaw);
  }

  fail(title: string, reason: string): void {
    this.close();
    showFailure(title, reason);
  }

  close(): void {
    this.phase = "failed";
    this.input.activate(false);
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.scenery?.dispose();
    this.scenery = undefined;
  }

  private receive(bytes: ArrayBuffer): void {
    if (this.scenery) {
      for (const mesh of readMeshes(bytes)) this.scenery.ground.receive(mesh);
    } else if (this.start) {
      const kit = readKit(bytes);
      this.scenery = new Scenery(this.renderer, this.start, kit, this.input);
      this.hud = new Hud(this.start, kit);
    }
  }

  private hear(message: Message): void {
    if (message.type === "error") this.fail("This tomb cannot be played", message.detail);
    else if (message.type === "start") this.open(message);
    else if (message.type === "state") this.follow(message);
    else {
      this.lacking = message.all;
      this.progress(message.nearby);
    }
  }

  private open(start: Start): void {
    const { query } = this;
    this.start = start;
    query.set("seed", start.seed);
    history.replaceState(null, "", this.address);
    showTomb(start, query, (place) => this.teleport(start.places.indexOf(place)));
    this.load(`Raising tomb ${start.seed}`);
    const at = query.get("at");
    if (at === null) return;
    if (/^\d+$/.test(at) && Number(at) < start.places.length) this.teleport(Number(at));
    else
      warn(`This tomb's places are 0 to ${start.places.length - 1}, so you start at the entrance.`);
  }

  private follow(state: State): void {
    this.state = state;
    this.lacking = Math.max(this.lacking, state.nearby);
    this.scenery?.follow(state);
    this.hud?.follow(state);
    if (state.events.some(({ kind }) => kind === "died")) {
      this.input.look(0, 0);
      this.load("Back to the entrance");
    }
    // States from before a teleport may still be on their way.
    const place = this.loading?.place;
    if (this.loading && place && standsAt(state, place)) this.loading.place = undefined;
    this.progress(state.nearby);
    this.sendInput();
    if (this.stepping && state.tick >= this.stepping.until) this.stepping.done(state);
  }

  private load(title: string, place?: Place): void {
    this.loading = { title, most: 1, place };
    showProgress(title);
    this.refresh();
  }

  private progress(nearby: number): void {
    const { loading } = this;
    if (!loading || loading.place) return;
    loading.most = Math.max(loading.most, nearby);
    showProgress(loading.title, 1 - nearby / loading.most);
    if (nearby) return;
    this.loading = undefined;
    this.refresh();
  }

  private refresh(): void {
    if (this.phase === "failed") return;
    this.phase = this.loading ? "loading" : this.engaged ? "playing" : "menu";
    const playing = this.phase === "playing";
    if (playing && !this.begun) announce(`Tomb ${this.start?.seed}`, "warn");
    this.begun ||= playing;
    if (this.state) showGoal(this.state, this.begun);
    showPhase(this.phase);
    this.input.activate(playing);
    this.sendInput();
    const running = playing && !this.query.has("stepped");
    if (running !== this.running) this.send({ type: "run", running });
    this.running = running;
  }

  private send(message: object): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }
}
