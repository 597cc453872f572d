// What a module, its worker and the page say to each other. `src/page.rs` is the twin of this.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Listing {
  title: string;
  hasEditor: boolean;
  controls: [name: string, keys: [string, ...string[]]][];
  linkModes: [title: string, args: string[], botArgs: string[]][];
}

export interface Summary {
  program: string;
  frames: number;
  machines: number;
  isEditor: boolean;
  hasPictures: boolean;
}

export interface Play {
  kind: "play";
  isLauncher: boolean;
  isEditor: boolean;
  isSideBySide: boolean;
  args: string[];
  env: [string, string][];
  room: string | null;
  resume: { name: string; frame: number | null } | null;
  date: number;
  random: number[];
}

export type Job =
  | Play
  | { kind: "describe" | "verify" | "record" | "pack"; name: string }
  | { kind: "works" | "add" }
  | { kind: "watch"; name: string; frame: number };

export type PlayerEvent =
  | { kind: "stroke"; place: string; character: string | null; down: boolean }
  | { kind: "text"; text: string }
  | { kind: "mouse"; x: number; y: number; buttons: number }
  | { kind: "pad"; number: number; axes: number[]; buttons: boolean[] }
  | { kind: "hold"; held: boolean }
  | { kind: "preview"; frame: number }
  | { kind: "releaseKeys" | "journal" | "quit" };

export interface Picture {
  kind: "picture";
  machine: number;
  width: number;
  height: number;
  top: number;
}

/** The requests that a worker passes on to the page. */
export type Told =
  | Picture
  | { kind: "job"; listing: Listing }
  | { kind: "status"; isTyping: boolean; isWaiting: boolean }
  | { kind: "say"; text: string }
  | { kind: "progress"; done: number; total: number }
  | { kind: "position"; frame: number; seconds: number }
  | { kind: "room"; code: string }
  | { kind: "chain"; words: string[] }
  | ({ kind: "summary" } & Summary)
  | { kind: "file" }
  | { kind: "failed"; message: string };

export type Request =
  | Told
  | { kind: "attachment" | "clock" | "sound" | "sendBytes" | "receive" }
  | { kind: "wait"; until: number | null }
  | { kind: "read" | "remove"; name: string }
  | { kind: "write"; files: [name: string, length: number][] }
  | { kind: "list" | "entries"; folder: string }
  | { kind: "lock"; locked: boolean }
  | { kind: "keep"; isEditor: boolean }
  | { kind: "dial"; url: string }
  | { kind: "sendText" | "latin"; text: string };

/** A file of a game's folder. Version 1 of the database holds these. */
export interface Entry {
  game: string;
  /** The name in capitals. */
  key: string;
  name: string;
  bytes: Bytes;
  /** When, in milliseconds since 1970. */
  saved: number;
}

export type Report = (
  | Told
  | { kind: "unstored"; entries: Entry[]; cause: string | null }
  /** The launcher waits for this game's list of works. */
  | { kind: "works"; game: string }
  /** An editor has packed a work. */
  | { kind: "zip"; name: string }
  | { kind: "alive" | "done" }
) & { bytes?: Bytes };

export interface Start {
  kind: "start";
  module: WebAssembly.Module;
  game: string;
  job: Job;
  /** The trace or the zip that the job is about. */
  attachment: Bytes | undefined;
  unstored: Entry[];
}

export type Order = Start | PlayerEvent | { kind: "speaker"; port: MessagePort } | { kind: "works"; list: Bytes };

export function explain(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
