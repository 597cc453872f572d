// Answers the requests of a module that is doing one job.

import { type Bytes, type PlayerEvent, type Report, type Request, type Start, explain } from "./protocol";
import { type Answer, run } from "./stacks";
import { Storage, slot } from "./storage";

/** Lateness up to this many milliseconds is made good. More is forgiven rather than raced after. */
const SLACK = 40;

const encoder = new TextEncoder();
const json = (value: unknown): Bytes => encoder.encode(JSON.stringify(value));

async function latin(text: string): Promise<string> {
  const table = import(new URL(`latin.js${location.search}`, location.href).href) as Promise<typeof import("./latin")>;
  return table.then(({ spell }) => spell(text)).catch(() => "");
}

export class Machine {
  speaker: MessagePort | undefined;
  takeWorks: ((list: Bytes) => void) | undefined;
  private storage: Storage;
  private events: PlayerEvent[] = [];
  private wake: (() => void) | undefined;
  /** The real time that belongs to the machine's power-on. */
  private epoch = -Infinity;
  private socket: WebSocket | undefined;
  private received: Bytes[] = [];
  private keeping = Promise.resolve();

  constructor(
    private start: Start,
    private tell: (report: Report) => void,
  ) {
    this.storage = new Storage(start.unstored, (cause) =>
      tell({ kind: "unstored", entries: this.storage.unstored, cause }),
    );
  }

  async run(): Promise<void> {
    try {
      await run(this.start.module, (request, bytes) => this.answer(request, bytes));
    } catch (error) {
      this.tell({ kind: "failed", message: `the program crashed: ${explain(error)}` });
    }
    await this.keeping;
    await this.hangUp();
    this.tell({ kind: "done" });
  }

  give(event: PlayerEvent): void {
    this.events.push(event);
    this.wake?.();
  }

  private answer(request: Request, bytes: Bytes): Answer | Promise<Answer> {
    const { game, job, attachment } = this.start;
    const socket = this.socket?.readyState === WebSocket.OPEN ? this.socket : undefined;
    switch (request.kind) {
      case "job":
        this.tell(request);
        return json(job);
      case "attachment":
        return attachment;
      case "clock":
        return json(Math.round(performance.now()));
      case "latin":
        return latin(request.text).then(json);
      case "wait":
        return this.wait(request.until);
      case "sound":
        return void this.speaker?.postMessage(bytes.slice());
      case "read":
        return this.read(request.name);
      case "remove":
        return this.storage.write(game, [[request.name, null]]).then(() => undefined);
      case "list":
        return this.storage.list(game, request.folder).then(json);
      case "entries":
        return this.storage.entries(game, request.folder).then(json);
      case "lock":
        return this.storage.lock(request.locked).then(() => undefined);
      case "write": {
        let end = 0;
        const files = request.files.map(([name, length]): [string, Bytes] => [name, bytes.slice(end, (end += length))]);
        for (const [name, zip] of files) if (/\.zip$/i.test(name)) this.tell({ kind: "zip", name, bytes: zip.slice() });
        return this.storage.write(game, files).then(() => undefined);
      }
      case "keep":
        this.keeping = this.storage.write(game, [[slot(request.isEditor), bytes.length ? bytes.slice() : null]]);
        return undefined;
      case "dial":
        return void this.dial(request.url);
      case "sendText":
        return void socket?.send(request.text);
      case "sendBytes":
        return void socket?.send(bytes);
      case "receive":
        return this.received.shift();
      default:
        return void this.tell({ ...request, bytes: bytes.slice() });
    }
  }

  private async read(name: string): Promise<Answer> {
    const { game, job } = this.start;
    const listed = job.kind === "play" && job.isLauncher && /^(\w+)\.LST$/i.exec(name)?.[1];
    if (!listed) return (await this.storage.read(game, name))?.bytes;
    this.tell({ kind: "works", game: listed.toLowerCase() });
    return new Promise((resolve) => (this.takeWorks = resolve));
  }

  /** A worker's own timers keep the game's rate, whatever the screen's, and even in a hidden tab. */
  private async wait(until: number | null): Promise<Bytes> {
    await new Promise<void>((resolve) => {
      if (until !== null) {
        const now = performance.now();
        if (now > this.epoch + until + SLACK) this.epoch = now - until;
        setTimeout(resolve, this.epoch + until - now);
      } else if (this.events.length > 0) {
        resolve();
      } else {
        this.wake = resolve;
      }
    });
    return json(this.events.splice(0));
  }

  private dial(url: string): void {
    this.socket?.close();
    const received: Bytes[] = (this.received = []);
    const socket = (this.socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") received.push(encoder.encode(`T${data}`));
      else received.push(Uint8Array.from([...encoder.encode("B"), ...new Uint8Array(data)]));
    });
    // A browser does not say why.
    socket.addEventListener("close", () => received.push(encoder.encode("Cit cannot be reached")));
  }

  /** Lets the last messages go out before the worker is ended. */
  private async hangUp(): Promise<void> {
    const socket = this.socket;
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.close();
    await new Promise((resolve) => socket.addEventListener("close", resolve));
  }
}
