// A job, as the page sees it.

import { storage, warn } from "./folders";
import type { Bytes, Job, Order, Report } from "./protocol";
import { assetUrl } from "./site";

/** The seconds of silence after which a program is stuck. They are counted, to forgive a sleep. */
const PATIENCE = 20;
/** The milliseconds that a job has in which to store its run and say goodbye. */
const PARTING = 2000;

export interface Work {
  module: WebAssembly.Module;
  game: string;
  job: Job;
  attachment?: Bytes | undefined;
}

export class Task {
  /** Gives why the job failed, or null. */
  readonly ended: Promise<string | null>;
  private worker = new Worker(assetUrl("worker.js"), { type: "module" });
  private failure: string | null = null;
  private silence = 0;
  private end: (failure?: string) => void = () => {};

  constructor(
    { module, game, job, attachment }: Work,
    private listener: (report: Report) => void,
  ) {
    const watchdog = setInterval(() => {
      if (++this.silence > PATIENCE) this.end("the program is stuck");
    }, 1000);
    this.ended = new Promise((resolve) => {
      this.end = (failure): void => {
        clearInterval(watchdog);
        this.worker.terminate();
        this.listener = (): void => {};
        resolve(this.failure ?? failure ?? null);
      };
    });
    this.worker.addEventListener("message", ({ data }: MessageEvent<Report>) => this.hear(data));
    this.worker.addEventListener("error", (event) => this.end(event.message || "worker.js cannot be fetched"));
    this.send({ kind: "start", module, game, job, attachment, unstored: storage.unstored });
  }

  private hear(report: Report): void {
    this.silence = 0;
    if (report.kind === "done") {
      this.end();
    } else if (report.kind === "failed") {
      this.failure ??= report.message;
    } else if (report.kind === "unstored") {
      storage.unstored = report.entries;
      warn(report.cause);
    } else {
      this.listener(report);
    }
  }

  send(order: Order, transfer: Transferable[] = []): void {
    this.worker.postMessage(order, transfer);
  }

  /** Ends it at once. */
  abandon(): void {
    this.end();
  }

  async quit(): Promise<void> {
    this.listener = (): void => {};
    this.send({ kind: "quit" });
    setTimeout(() => this.end(), PARTING);
    await this.ended;
  }
}

/** Does a job to its end, and gives what it reported. */
export async function perform(work: Work, progress?: (share: number) => void): Promise<Report[]> {
  const reports: Report[] = [];
  const task = new Task(work, (report) => {
    if (report.kind === "progress") progress?.(report.done / report.total);
    else reports.push(report);
  });
  const failure = await task.ended;
  if (failure !== null) throw new Error(failure);
  return reports;
}

/** The parts of the file that a job has made. */
export function fileOf(reports: Report[]): Bytes[] {
  return reports.flatMap((report) => (report.kind === "file" ? [report.bytes!] : []));
}
