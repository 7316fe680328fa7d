/** What lies over the picture during play: the hotbar, the readouts, the map and messages. */
import { byId, element, write } from "../shared/dom";
import { inWords } from "../shared/words";
import type { Kit } from "../voxel";
import { iconOf } from "./icons";
import type { Input } from "./input";
import { type GameEvent, type Start, type State, UNDERCROFT } from "./messages";
import { Minimap } from "./minimap";
import { announce, newsOf } from "./news";

const FLASH_MILLISECONDS = 550;
const WIN_MILLISECONDS = 9000;

export class Hud {
  readonly minimap = new Minimap();
  private hotbar = "";

  constructor(
    private readonly start: Start,
    private readonly kit: Kit,
  ) {
    write("seed", start.seed);
    byId("health").ariaValueMax = String(start.full_health);
    byId("messages").replaceChildren();
    byId("win").hidden = true;
  }

  follow(state: State): void {
    const { gold, price, depth, health, aim, level } = state;
    write("gold", price ? `${gold} / ${price}` : String(gold));
    byId("purse").classList.toggle("enough", Boolean(price && gold >= price));
    write("depth", `${Math.max(depth, 0)} m`);
    write("aimed", aim ? inWords(aim.material) : "");
    byId("health").ariaValueNow = String(health);
    byId("health").style.setProperty("--share", `${(100 * health) / this.start.full_health}%`);
    byId("tint").dataset.fluid = state.submerged;
    byId("minimap").hidden = level === undefined;
    const onSurface = level === this.start.plan.floors.length;
    write("level", level === UNDERCROFT ? "Undercroft" : onSurface ? "Surface" : `Floor ${level}`);
    for (const event of state.events) this.show(event, state);
  }

  showHand({ hotbar }: State, { slot, slots, chipping }: Input): void {
    write("mode", chipping ? "Chipping" : "Breaking");
    byId("hud").classList.toggle("chipping", chipping);
    const shown = `${slot} ${hotbar}`;
    if (shown === this.hotbar) return;
    this.hotbar = shown;
    const items = Array.from({ length: slots }, (_, index) => {
      const made = element("li", { ariaCurrent: index === slot ? "true" : null });
      if (index >= hotbar.length) return made;
      const [item, count] = hotbar[index];
      made.ariaLabel = inWords(item);
      made.classList.toggle("spent", !count);
      made.append(iconOf(item, this.kit), element("b", { className: "count" }, String(count)));
      return made;
    });
    byId("hotbar").replaceChildren(...items);
  }

  private show(event: GameEvent, state: State): void {
    if (event.kind === "explored") this.minimap.note(event.level, event.cells);
    if (event.kind === "hurt") byId("flash").animate({ opacity: [1, 0] }, FLASH_MILLISECONDS);
    if (event.kind === "won")
      this.celebrate(Math.round(event.tick / this.start.ticks_per_second), state);
    const news = newsOf(event, state);
    if (news) announce(...news);
  }

  private celebrate(seconds: number, { goal = "vault", gold }: State): void {
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    write("win-title", `The ${inWords(goal).toLowerCase()} is yours`);
    write(
      "win-text",
      `Tomb ${this.start.seed} gave up its secret in ${time}. You carry ${gold} gold.`,
    );
    const banner = Object.assign(byId("win"), { hidden: false });
    const fading = banner.animate(
      { opacity: [0, 1, 1, 0], offset: [0, 0.06, 0.88] },
      WIN_MILLISECONDS,
    );
    fading.onfinish = () => Object.assign(banner, { hidden: true });
  }
}
