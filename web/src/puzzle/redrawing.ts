/** Drawing again only what has changed, so that the brush keeps up on a large board. */

/** A child of an element, after all the values that decide its looks. */
export type Part = [from: unknown[], draw: () => Element];

const sources = new WeakMap<Element, unknown[]>();

/** Make the parts the element's only children. One that is in its place already stays. */
export function redraw(parent: Element, parts: Part[]): void {
  const children = [...parent.children];
  for (const [place, [from, draw]] of parts.entries()) {
    const old = children[place];
    const was = sources.get(old);
    if (was?.length === from.length && was.every((value, at) => value === from[at])) continue;
    const drawn = draw();
    sources.set(drawn, from);
    if (old) old.replaceWith(drawn);
    else parent.append(drawn);
  }
  for (const old of children.slice(parts.length)) old.remove();
}
