import { element } from "./dom";

const PAGES = [
  ["/puzzle", "Puzzles"],
  ["/pyramid", "Pyramid"],
  ["/docs", "API"],
];

/** Put the studio's navigation at the top of the page. */
export function addBar(): void {
  const links = PAGES.map(([href, name]) =>
    element("a", { href, ariaCurrent: location.pathname.startsWith(href) ? "page" : null }, name),
  );
  const brand = element("a", { href: "/", className: "brand" }, "Levelsmith");
  document.body.prepend(element("nav", { className: "bar" }, brand, ...links));
}
