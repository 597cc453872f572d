// The page's own settings, which are a file in a folder of their own.

import { element, say } from "./dom";
import { storage } from "./folders";
import { explain } from "./protocol";
import { setView } from "./screen";
import { setVolume } from "./sound";

const [FOLDER, FILE] = [".page", "settings.json"];
const VERSION = 1;

export const settings = {
  version: VERSION,
  name: "",
  volume: 7,
  largestFit: false,
  isFourByThree: false,
  /** The server of rooms that was last used. */
  server: "",
};

let isReadable = true;

function apply(): void {
  setView(settings);
  setVolume(settings.volume);
}

export function saveSettings(): void {
  apply();
  if (isReadable) void storage.write(FOLDER, [[FILE, new TextEncoder().encode(JSON.stringify(settings))]]);
}

function bind<K extends keyof typeof settings>(name: K, property: "value" | "valueAsNumber" | "checked"): void {
  const input = element<HTMLInputElement>(name);
  Object.assign(input, { [property]: settings[name] });
  input.addEventListener("input", () => {
    settings[name] = input[property] as (typeof settings)[K];
    saveSettings();
  });
}

export async function loadSettings(): Promise<void> {
  const entry = await storage.read(FOLDER, FILE);
  try {
    const stored = entry ? (JSON.parse(new TextDecoder().decode(entry.bytes)) as typeof settings) : settings;
    if (stored.version !== VERSION) throw new Error(`they are of version ${stored.version}`);
    Object.assign(settings, stored);
  } catch (error) {
    isReadable = false;
    say(`Your settings cannot be read, and are left as they are: ${explain(error)}.`);
  }
  bind("name", "value");
  bind("volume", "valueAsNumber");
  bind("largestFit", "checked");
  bind("isFourByThree", "checked");
  apply();
}
