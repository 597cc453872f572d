// The site's own files: which modules there are, and fetching one.

import { XzReadableStream } from "xz-decompress";
import { explain } from "./protocol";

/** From the build: each module's size in bytes, and a hash of the whole site. */
declare const MODULES: Record<string, number>;
declare const STAMP: string;

export const LAUNCHER = "launcher";
export const DOS = "dos";
export const programs = Object.keys(MODULES);
export const games = programs.filter((name) => name !== LAUNCHER && name !== DOS);
export const home = programs.includes(LAUNCHER) ? LAUNCHER : programs[0]!;
/** Where a server of rooms would be, if it were serving this page. */
export const ownServer = new URL(".", location.href).href.replace(/^http/, "ws");

const modules = new Map<string, WebAssembly.Module>();
let hasRooms = false;

export function assetUrl(name: string): string {
  return `${name}?${STAMP}`;
}

/** Known once a module has been fetched. */
export function servesRooms(): boolean {
  return hasRooms;
}

/** A module is compressed in advance, as not every file server would do it, and gzip is too weak. */
export async function load(name: string, progress: (share: number) => void): Promise<WebAssembly.Module> {
  const known = modules.get(name);
  if (known) return known;
  if (!programs.includes(name)) throw new Error(`there is no game called ${name} here`);
  const file = `${name}.wasmz`;
  try {
    const response = await fetch(assetUrl(file));
    if (!response.ok || !response.body) throw new Error(`the server answers ${response.status}`);
    hasRooms = response.headers.has("vhw-rooms");
    let fetched = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller): void {
        progress((fetched += chunk.length) / MODULES[name]!);
        controller.enqueue(chunk);
      },
    });
    const code = new XzReadableStream(response.body.pipeThrough(counter));
    const module = await WebAssembly.compile(await new Response(code).arrayBuffer());
    modules.set(name, module);
    return module;
  } catch (error) {
    throw new Error(`${file} is damaged or cannot be fetched (${explain(error)})`, { cause: error });
  }
}
