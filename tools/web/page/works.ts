// What players make: the launcher's list of a game's works, packing one, and adding a zip.

import { download, say } from "./dom";
import { type Bytes, type Job, type Report, explain } from "./protocol";
import { games, load } from "./site";
import { fileOf, perform } from "./task";

const ZIP_LIMIT = 256 << 20;

/** Only a game's own module knows its works. */
async function ask(game: string, job: Job, attachment?: Bytes): Promise<Report[]> {
  const module = await load(game, (share) => say(share < 1 ? `Loading ${game}: ${Math.floor(100 * share)}%` : ""));
  return perform({ module, game, job, attachment });
}

export async function listWorks(game: string): Promise<Bytes> {
  try {
    return fileOf(await ask(game, { kind: "works" }))[0]!;
  } catch (error) {
    say(`There is no list: ${explain(error)}`);
    return new Uint8Array();
  }
}

export async function pack(game: string, name: string): Promise<void> {
  download(`${name}.zip`, fileOf(await ask(game, { kind: "pack", name })));
}

/** Offers a zip to each game, the likeliest first. Tells whether one has taken it. */
export async function addPack(file: File, likeliest: string): Promise<boolean> {
  try {
    if (file.size > ZIP_LIMIT) throw new Error(`it is over the limit of ${ZIP_LIMIT >> 20} MiB`);
    const zip = new Uint8Array(await file.arrayBuffer());
    for (const game of games.toSorted((one, other) => Number(other === likeliest) - Number(one === likeliest))) {
      const news = (await ask(game, { kind: "add" }, zip)).flatMap((it) => (it.kind === "say" ? it.text : []));
      if (news.length === 0) continue;
      say(news.join(". "));
      return true;
    }
    return false;
  } catch (error) {
    throw new Error(`${file.name}: ${explain(error)}`, { cause: error });
  }
}
