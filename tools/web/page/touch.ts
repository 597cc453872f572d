// On-screen controls, made from a program's own list of them, and a field for a phone's keyboard.

import { element, make } from "./dom";
import { caption } from "./keys";
import type { Listing, PlayerEvent } from "./protocol";

const ARROWS = ["left", "right", "up", "down"];
/** How many of a game's actions get a big button. */
const BIG = 3;
/** The share of the cross's width, round its middle, that is no direction. */
const DEAD_ZONE = 0.08;

const field = element<HTMLInputElement>("typed");
let give: (event: PlayerEvent) => void = () => {};

function press(place: string, down: boolean): void {
  give({ kind: "stroke", place, character: null, down });
}

function tap(place: string): void {
  press(place, true);
  press(place, false);
}

/** Holds the key that is under a finger, as it slides. */
function hold(area: HTMLElement, keyAt: (event: PointerEvent) => string | undefined): void {
  let held: string | undefined;
  const change = (key: string | undefined): void => {
    if (key === held) return;
    if (held) press(held, false);
    if (key) press(key, true);
    area.dataset.held = (held = key) ?? "";
  };
  area.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    area.setPointerCapture(event.pointerId);
    change(keyAt(event));
  });
  area.addEventListener("pointermove", (event) => {
    if (area.hasPointerCapture(event.pointerId)) change(keyAt(event));
  });
  for (const type of ["pointerup", "pointercancel"]) area.addEventListener(type, () => change(undefined));
  area.addEventListener("contextmenu", (event) => event.preventDefault());
}

function keyButton(label: string, key: string): HTMLButtonElement {
  const made = make("button", label);
  made.dataset.key = key;
  // A click without a pointer comes from the keyboard or a screen reader.
  made.addEventListener("click", (event) => {
    if (event.detail === 0 && !(event instanceof PointerEvent && event.pointerType)) tap(key);
  });
  return made;
}

function heldButton([label, key]: readonly [string, string]): HTMLButtonElement {
  const made = keyButton(label, key);
  hold(made, () => key);
  return made;
}

function direction({ clientX, clientY }: PointerEvent): string | undefined {
  const box = element("cross").getBoundingClientRect();
  const [x, y] = [(clientX - box.left) / box.width - 0.5, (clientY - box.top) / box.height - 0.5];
  if (Math.hypot(x, y) < DEAD_ZONE) return undefined;
  return ARROWS[Math.abs(x) > Math.abs(y) ? Number(x > 0) : 2 + Number(y > 0)];
}

export function showTouchControls({ controls }: Listing): void {
  const arrow = (key: string): HTMLButtonElement => {
    const name = controls.find(([, keys]) => keys[0] === key)?.[0] ?? key;
    const made = keyButton(caption(key), key);
    made.ariaLabel = name;
    if (name.toLowerCase() !== key) made.append(make("small", name));
    return made;
  };
  const actions = controls
    .filter(([, keys]) => !ARROWS.includes(keys[0]) || keys.includes("space"))
    .map(([name, keys]) => [name, keys.find((key) => !ARROWS.includes(key))!] as const);
  const big = actions.filter(([, key]) => key !== "p").slice(0, BIG);
  const small = [...actions.filter((it) => !big.includes(it)), ["Esc", "esc"] as const];
  (big.length > 0 ? small : big).push(["Enter", "enter"]);
  element("cross").replaceChildren(...ARROWS.map(arrow));
  element("actions").replaceChildren(...big.map(heldButton));
  element("extras").replaceChildren(...small.map(heldButton), element("keyboard"));
}

export function offerTyping(isTyping: boolean): void {
  if (element("typing").hidden === !isTyping) return;
  element("typing").hidden = !isTyping;
  field.value = field.dataset.sent = "";
}

export function followTouch(listener: (event: PlayerEvent) => void): void {
  give = listener;
  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchstart", () => document.body.classList.add("touch"), { once: true });
  hold(element("cross"), direction);
  element("keyboard").addEventListener("click", () => {
    offerTyping(element("typing").hidden !== false);
    field.focus();
  });
  // A phone's keyboard may rewrite a whole word, so the field is compared with what it held.
  field.addEventListener("input", () => {
    const [sent, text] = [field.dataset.sent ?? "", field.value];
    let same = 0;
    while (same < sent.length && sent[same] === text[same]) same++;
    for (let count = same; count < sent.length; count++) tap("backspace");
    give({ kind: "text", text: text.slice(same).toWellFormed() });
    field.dataset.sent = text;
  });
  element("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    tap("enter");
    field.value = field.dataset.sent = "";
    element("stage").focus();
  });
}
