// DOS programs. Each zip of them becomes a folder of drive C:.

import { unzipSync } from "fflate";
import { mayReplace, storage, unpack } from "./folders";
import type { Bytes } from "./protocol";
import { DOS, programs } from "./site";

const PROGRAM = /\.(com|exe|bat)$/i;
const HELPER = /(setup|install|config|help|read|order|catalog)[^/]*$/i;

/** A zip that cannot be read has none. */
export async function holdsPrograms(zip: File): Promise<boolean> {
  const names: string[] = [];
  try {
    unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter: (it) => names.push(it.name) < 0 });
  } catch {
    return false;
  }
  return programs.includes(DOS) && names.some((name) => PROGRAM.test(name));
}

/** Gives the folder. Files that a program has changed there stay, unless the player says otherwise. */
export async function install(zip: File): Promise<string> {
  const folder = zip.name.replace(/ ?(\(\d+\))?\.zip$/i, "").replace(/[^\w-]/g, "_") || "_";
  const files = (await unpack(DOS, [zip])).map(([name, bytes]): [string, Bytes] => [`${folder}/${name}`, bytes]);
  if (await mayReplace(DOS, files)) await storage.write(DOS, files);
  return folder;
}

/** The programs in a folder or on the whole drive, the likeliest first. */
export async function programsIn(folder = ""): Promise<string[]> {
  const prefix = folder && `${folder.toUpperCase()}/`;
  const found = (await storage.names(DOS)).filter((name) => name.startsWith(prefix) && PROGRAM.test(name));
  const rank = (name: string): number => 2 * name.split("/").length + Number(HELPER.test(name));
  return found.toSorted((one, other) => rank(one) - rank(other));
}
