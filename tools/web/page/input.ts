// The keyboard, the mouse and gamepads. What each does in a game is decided in Rust.

import { element } from "./dom";
import { placeOf } from "./keys";
import type { PlayerEvent } from "./protocol";
import { pixelAt } from "./screen";

export interface Listener {
  give(event: PlayerEvent): void;
  /** Whether Tab is the program's. Shift+Tab always leads to the buttons. */
  takesTab(): boolean;
  toggleMenu(): void;
}

/** In the standard mapping: the four faces, the shoulders, Start and Select; and the others. */
const PAD_BUTTONS = [0, 1, 2, 3, 4, 5, 9, 8];
const [UP, DOWN, LEFT, RIGHT, MIDDLE] = [12, 13, 14, 15, 16];
const PAD_POLL = 8;

const stage = element("stage");

function isTheBrowsers(event: KeyboardEvent, listener: Listener): boolean {
  return (
    (event.target !== stage && event.target !== document.body) ||
    event.metaKey ||
    /^F([5-9]|1\d)$/.test(event.code) ||
    (event.ctrlKey && /^[lr+=0-]$/.test(event.key) && !event.altKey) ||
    (event.code === "Tab" && (event.shiftKey || !listener.takesTab()))
  );
}

function followKeys(listener: Listener): void {
  const give = ({ code, key }: KeyboardEvent, down: boolean): void => {
    const character = /^.$/u.test(key) && key.isWellFormed() ? key : null;
    listener.give({ kind: "stroke", place: placeOf(code), character, down });
  };
  addEventListener("keydown", (event) => {
    if (isTheBrowsers(event, listener)) return;
    event.preventDefault();
    if (event.key !== "Dead") give(event, true);
  });
  addEventListener("keyup", (event) => {
    // macOS reports no release while Command is down.
    if (event.key === "Meta") listener.give({ kind: "releaseKeys" });
    give(event, false);
  });
  addEventListener("blur", () => listener.give({ kind: "releaseKeys" }));
}

function followMouse(listener: Listener): void {
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    stage.addEventListener(type, (event) => {
      const pixel = event.target instanceof HTMLCanvasElement && pixelAt(event);
      if (pixel) listener.give({ kind: "mouse", ...pixel, buttons: event.buttons & 7 });
      if (pixel && type === "pointerdown") event.target.setPointerCapture(event.pointerId);
    });
  }
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** What each pad was last reported as, so that a new run can be told again. */
const pads = new Map<number, string>();
const middles = new Set<number>();

function pollPads(listener: Listener): void {
  const plugged = navigator.getGamepads();
  for (const number of new Set([...pads.keys(), ...plugged.flatMap((pad) => pad?.index ?? [])])) {
    const pad = plugged[number];
    const isDown = (index: number): boolean => pad?.buttons[index]?.pressed ?? false;
    const axis = (index: number, less: number, more: number): number => {
      const tilt = Number(isDown(more)) - Number(isDown(less)) || (pad?.axes[index] ?? 0);
      return Math.round(127 * Math.max(-1, Math.min(1, tilt)));
    };
    const axes = [axis(0, LEFT, RIGHT), axis(1, UP, DOWN)];
    const buttons = [...PAD_BUTTONS.map(isDown), false];
    const state = String([axes, buttons]);
    if (pads.get(number) !== state) listener.give({ kind: "pad", number, axes, buttons });
    pads.set(number, state);
    if (!isDown(MIDDLE)) middles.delete(number);
    else if (!middles.has(number) && middles.add(number)) listener.toggleMenu();
  }
}

export function forgetPads(): void {
  pads.clear();
}

export function followInput(listener: Listener): void {
  followKeys(listener);
  followMouse(listener);
  addEventListener("gamepadconnected", () => setInterval(() => pollPads(listener), PAD_POLL), { once: true });
}
