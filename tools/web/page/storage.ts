// The games' folders, in IndexedDB. What the browser will not store is held in memory instead.

import { type Bytes, type Entry, explain } from "./protocol";

const DATABASE = "vhw";
const VERSION = 1;
const FILES = "files";

/** Where a run that was closed is kept. The desktop has a game's in the same place. */
export function slot(isEditor: boolean): string {
  return isEditor ? "slots/editor.vht" : "slots/last.vht";
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

function commit(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.addEventListener("complete", () => resolve());
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE, VERSION);
  request.addEventListener("upgradeneeded", () => {
    request.result.createObjectStore(FILES, { keyPath: ["game", "key"] });
  });
  return result(request);
}

export class Storage {
  private database: Promise<IDBDatabase | undefined>;
  /** A transaction that keeps other tabs out, from a read until the write that follows it. */
  private locked: IDBObjectStore | undefined;

  /** `changed` is told whenever `unstored` changes, and of any new trouble. */
  constructor(
    public unstored: Entry[],
    private changed: (cause: string | null) => void,
  ) {
    this.database = open().catch((error: unknown) => this.giveUp(error));
  }

  /** What cannot be read must not be overwritten, so nothing more is stored. */
  private giveUp(error: unknown): undefined {
    this.database = Promise.resolve(undefined);
    this.locked = undefined;
    this.changed(explain(error));
    return undefined;
  }

  private async use<T>(
    mode: IDBTransactionMode,
    action: (files: IDBObjectStore) => Promise<T>,
  ): Promise<T | undefined> {
    const files = this.locked ?? (await this.database)?.transaction(FILES, mode).objectStore(FILES);
    return files && action(files);
  }

  private look<T>(ask: (files: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
    return this.use("readonly", (files) => result(ask(files))).catch((error: unknown) => this.giveUp(error));
  }

  async lock(locked: boolean): Promise<void> {
    this.locked = undefined;
    if (!locked) return;
    const begun = this.use("readwrite", (files) => Promise.resolve(files));
    this.locked = await begun.catch((error: unknown) => this.giveUp(error));
  }

  async read(game: string, name: string): Promise<Entry | undefined> {
    const key = name.toUpperCase();
    const held = this.unstored.find((it) => it.game === game && it.key === key);
    return held ?? this.look<Entry | undefined>((files) => files.get([game, key]));
  }

  /** Of all of a game's files, in capitals. */
  async names(game: string): Promise<string[]> {
    const keys = await this.look((files) => files.getAllKeys(IDBKeyRange.bound([game], [game, []])));
    const held = this.unstored.filter((it) => it.game === game).map((it) => it.key);
    return [...new Set([...((keys ?? []) as [string, string][]).map((it) => it[1]), ...held])].sort();
  }

  /** Of the files directly in a subfolder. */
  async list(game: string, folder: string): Promise<string[]> {
    const prefix = folder && `${folder.toUpperCase()}/`;
    const inside = (await this.names(game)).filter((name) => name.startsWith(prefix));
    return inside.map((name) => name.slice(prefix.length)).filter((name) => !name.includes("/"));
  }

  /** The files directly in a subfolder with their sizes, and the folders there with none. */
  async entries(game: string, folder: string): Promise<[string, number | null][]> {
    const prefix = folder && `${folder.toUpperCase()}/`;
    const inside = (await this.names(game)).filter((name) => name.startsWith(prefix));
    const names = new Set(inside.map((name) => name.slice(prefix.length).split("/")[0]!));
    const size = async (name: string): Promise<number | null> =>
      (await this.read(game, prefix + name))?.bytes.length ?? null;
    return Promise.all([...names].map(async (name): Promise<[string, number | null]> => [name, await size(name)]));
  }

  /** Changes all of these files at once. One without contents is removed. */
  async write(game: string, changes: [name: string, bytes: Bytes | null][]): Promise<void> {
    const keys = changes.map(([name]) => name.toUpperCase());
    const entries = changes.flatMap(([name, bytes]): Entry[] =>
      bytes ? [{ game, key: name.toUpperCase(), name, bytes, saved: Date.now() }] : [],
    );
    let cause: string | null = null;
    const isStored = await this.use("readwrite", async (files) => {
      this.locked = undefined;
      try {
        for (const key of keys) files.delete([game, key]);
        for (const entry of entries) files.put(entry);
      } catch (error) {
        files.transaction.abort();
        throw error;
      }
      await commit(files.transaction);
      return true;
    }).catch((error: unknown) => void (cause = explain(error)));
    const others = this.unstored.filter((it) => it.game !== game || !keys.includes(it.key));
    if (isStored && others.length === this.unstored.length) return;
    this.unstored = isStored ? others : [...others, ...entries];
    this.changed(cause);
  }
}
