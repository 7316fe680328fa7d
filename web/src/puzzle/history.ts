/** The buttons and keys for undo and redo. */
import { buttonById } from "../shared/dom";
import { canRedo, canUndo, redo, undo, watch } from "./work";

/** Fields that have an undo of their own. */
export const TYPED_FIELDS = "textarea, input:not([type=checkbox], [type=color])";

export function startHistory(): void {
  buttonById("undo").onclick = undo;
  buttonById("redo").onclick = redo;
  watch(() => {
    buttonById("undo").disabled = !canUndo();
    buttonById("redo").disabled = !canRedo();
  });
  addEventListener("keydown", (event) => {
    const typing = (event.target as Element).matches(TYPED_FIELDS);
    const key = event.key.toLowerCase();
    if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (event.shiftKey || key === "y" ? redo : undo)();
  });
}
