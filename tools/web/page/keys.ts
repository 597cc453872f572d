// Keys as a browser, a key script and a player name them.

const NAMES: Record<string, string> = {
  Escape: "esc",
  Equal: "equals",
  BracketLeft: "lbracket",
  BracketRight: "rbracket",
  ControlLeft: "lctrl",
  ControlRight: "rctrl",
  ShiftLeft: "lshift",
  ShiftRight: "rshift",
  AltLeft: "lalt",
  AltRight: "ralt",
  IntlBackslash: "backslash",
  NumpadMultiply: "kpstar",
  NumpadSubtract: "kpminus",
  NumpadAdd: "kpplus",
  NumpadDecimal: "kpperiod",
  NumpadDivide: "kpslash",
};

const CAPTIONS: Record<string, string> = {
  left: "←",
  right: "→",
  up: "↑",
  down: "↓",
  lctrl: "Ctrl",
  lalt: "Alt",
  comma: ",",
  period: ".",
};

/** The key of a US keyboard in the place that a `KeyboardEvent.code` stands for. */
export function placeOf(code: string): string {
  return (
    NAMES[code] ??
    code
      .replace(/^(Key|Digit|Arrow)/, "")
      .replace("Numpad", "kp")
      .toLowerCase()
  );
}

export function caption(key: string): string {
  return CAPTIONS[key] ?? key.charAt(0).toUpperCase() + key.slice(1);
}
