/** The lines that tell the player what has happened. */
import { byId, element } from "../shared/dom";
import { inWords } from "../shared/words";
import type { GameEvent, State } from "./messages";

const DEATHS: Record<string, string> = { lava: "The lava took you", fall: "You fell too far" };
const MESSAGE_MILLISECONDS = 4500;

export function announce(text: string, tone = ""): void {
  const list = byId("messages");
  for (const old of list.children) if (old.textContent === text) old.remove();
  const message = list.appendChild(element("p", { className: tone }, text));
  const fading = message.animate({ opacity: [1, 1, 1, 1, 0] }, MESSAGE_MILLISECONDS);
  fading.onfinish = () => message.remove();
}

export function newsOf(
  event: GameEvent,
  { gold, price }: State,
): [text: string, tone: string] | undefined {
  switch (event.kind) {
    case "died": {
      const how = DEATHS[event.cause] ?? `A ${event.cause} struck you down`;
      return [`${how}. You wake at the entrance.`, "bad"];
    }
    case "door_refused":
      return [`The door asks for ${event.price} gold. Bring ${event.missing} more.`, "warn"];
    case "door_opened":
      return ["The door takes your offering.", "good"];
    case "trespassed":
      return ["This is only a visit. To win, come in on foot.", "warn"];
    case "cracking":
      return ["The floor is giving way!", "bad"];
    case "unbreakable":
      return [`${inWords(event.material)} does not break.`, ""];
    case "broke":
      if (event.drop === "gold" && gold === price)
        return ["You have enough gold for the door.", "good"];
  }
}
