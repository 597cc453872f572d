// The page's view of the games' folders, and moving one to or from the desktop.

import { unzipSync, zipSync } from "fflate";
import { confirm, download, element } from "./dom";
import { type Bytes, explain } from "./protocol";
import { Storage } from "./storage";

const FILE_LIMIT = 32 << 20;
const FOLDER_LIMIT = 256 << 20;

export const storage = new Storage([], warn);

/** The warning stays, as the trouble does. */
export function warn(cause: string | null): void {
  if (cause === null) return;
  element("trouble").textContent =
    `This browser is not storing your scores and files (${cause}). ` +
    "They last until this tab closes; the menu can download them.";
}

export async function downloadFolder(game: string): Promise<void> {
  const entries = await Promise.all((await storage.names(game)).map((name) => storage.read(game, name)));
  const files = entries.flatMap((entry) => (entry ? [[`${game}/${entry.name}`, entry.bytes] as const] : []));
  if (files.length === 0) throw new Error(`${game} has no files yet`);
  download(`${game}.zip`, [zipSync(Object.fromEntries(files))]);
}

/** The files among these and in any archive of them, named as in the game's folder. */
export async function unpack(game: string, chosen: File[]): Promise<[string, Bytes][]> {
  let total = 0;
  function admit(name: string, size: number): boolean {
    const parts = name.split(/[/\\]/);
    if (parts.includes("..")) throw new Error(`${name} would leave the folder`);
    if (size > FILE_LIMIT) throw new Error(`${name} is over the limit of ${FILE_LIMIT >> 20} MiB`);
    if ((total += size) > FOLDER_LIMIT) throw new Error(`it is over the limit of ${FOLDER_LIMIT >> 20} MiB`);
    return parts.every((part) => part !== "" && !part.startsWith(".") && part !== "__MACOSX");
  }
  async function contents(file: File): Promise<[string, Bytes][]> {
    if (!/\.zip$/i.test(file.name)) {
      const name = file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
      return admit(name, file.size) ? [[name, new Uint8Array(await file.arrayBuffer())]] : [];
    }
    try {
      if (file.size > FOLDER_LIMIT) throw new Error(`it is over the limit of ${FOLDER_LIMIT >> 20} MiB`);
      const archive = new Uint8Array(await file.arrayBuffer());
      const files = unzipSync(archive, { filter: (it) => admit(it.name, it.originalSize) });
      return Object.entries(files).map(([name, bytes]) => [
        name.replaceAll("\\", "/").replace(new RegExp(`^${game}/`, "i"), ""),
        bytes.slice(),
      ]);
    } catch (error) {
      throw new Error(`${file.name}: ${explain(error)}`, { cause: error });
    }
  }
  return (await Promise.all(chosen.map(contents))).flat();
}

function isSame(one: Bytes, other: Bytes): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** Asks before a file is replaced by a different one. */
export async function mayReplace(game: string, files: [string, Bytes][]): Promise<boolean> {
  const old = await Promise.all(files.map(([name]) => storage.read(game, name)));
  const lost = old.filter((entry, index) => entry && !isSame(entry.bytes, files[index]![1]));
  const names =
    lost
      .slice(0, 8)
      .map((entry) => entry?.name)
      .join(", ") + (lost.length > 8 ? " and more" : "");
  return lost.length === 0 || confirm(`This replaces ${names} of ${game}.`, "Replace");
}
