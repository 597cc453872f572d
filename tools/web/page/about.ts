// How to play, and whose game it is.

import { element, make } from "./dom";
import { caption } from "./keys";
import type { Listing } from "./protocol";
import type { Route } from "./route";
import { DOS, LAUNCHER } from "./site";

type Keys = [action: string, keys: string[]][];

const IN_THE_LAUNCHER: Keys = [
  ["Choose", ["up", "down"]],
  ["Play", ["enter"]],
];
const IN_MENUS: Keys = [
  ["Start", ["enter"]],
  ["Back", ["esc"]],
];
const SIDE_BY_SIDE: Keys = [
  ["Left player", ["W A S D", "space"]],
  ["Right player", ["arrows", "right Shift"]],
];
const IN_EDITORS: Keys = [
  ["Help", ["f1"]],
  ["Leave", ["esc"]],
  ["This page's buttons", ["Shift+Tab"]],
];

function keysOf(route: Route, listing: Listing): Keys {
  if (route.game === LAUNCHER) return IN_THE_LAUNCHER;
  if (route.game === DOS) return [];
  if (route.isEditor) return IN_EDITORS;
  return [...(route.isSideBySide ? SIDE_BY_SIDE : listing.controls), ...IN_MENUS];
}

export function describe(route: Route, listing: Listing): void {
  const credit = [...element("credits").children].find((it) => it.getAttribute("data-game") === route.game);
  const keys = (): HTMLElement[] =>
    keysOf(route, listing).map(([action, names]) =>
      make("span", ...names.map((name) => make("kbd", caption(name))), action),
    );
  document.title = listing.title;
  element("stage").ariaLabel = listing.title;
  element("credit").replaceChildren(credit?.cloneNode(true) ?? listing.title);
  element("keys").replaceChildren(...keys());
  element("help").replaceChildren(...keys());
}
