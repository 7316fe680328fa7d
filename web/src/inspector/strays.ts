/** The parts of the address that no field shows, each with a button to remove it. */
import { byId, element, notify } from "../shared/dom";
import { type Address, NAMES } from "./address";
import type { SettingsForm } from "./form";

type Edit = (change: () => void) => void;

export function showStrays(address: Address, settings: SettingsForm, edit: Edit): void {
  function button(action: string, text: string, change: () => void): HTMLElement {
    const onclick = () => edit(change);
    return element("button", { type: "button", ariaLabel: `${action} ${text}`, onclick }, action);
  }

  const unknownRows = address.unknown.map((part) => {
    const [name, value] = part;
    const text = value ? `${name}=${value}` : name;
    const remove = () => address.removeUnknown(part);
    const apply = () => {
      remove();
      address.set(name, value);
    };
    const isSetting = settings.has(name) && value;
    const buttons = [isSetting && button("Apply", text, apply), button("Remove", text, remove)];
    return element("li", {}, element("code", {}, text), ...buttons);
  });
  const settingRows = address
    .strays((key) => settings.has(key))
    .map((text) => {
      const remove = button("Remove", text, () => address.remove(text));
      return element("li", {}, element("code", {}, text), remove);
    });
  byId("strays").replaceChildren(...unknownRows, ...settingRows);

  const ignored = address.unknown.map(([name]) => `“${name}”`).join(", ");
  const advice = `The address takes only ${NAMES.join(", ")}. A setting goes as set=group.key=value.`;
  notify("ignored", ignored && `Ignored: ${ignored}. ${advice}`);
}
