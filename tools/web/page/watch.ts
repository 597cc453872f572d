// A trace that is dropped on the page: playing it, seeking, verifying and taking it over.

import { describe } from "./about";
import { element } from "./dom";
import { fail, go, now, prepare } from "./play";
import { type Bytes, type Summary } from "./protocol";
import { home, load, programs } from "./site";
import { clearStage, give, hold, show } from "./stage";
import { Task, perform } from "./task";

const SIZE_LIMIT = 512 << 20;

const bar = element<HTMLInputElement>("seek");

class Viewer {
  private isPaused = false;
  /** Whether the bar has moved from the frame that the replay is at. */
  private isStale = false;
  private verifying: Task;

  constructor(
    private module: WebAssembly.Module,
    private name: string,
    private trace: Bytes,
    private summary: Summary,
  ) {
    const verdict = element("verdict");
    verdict.textContent = `Verifying ${name}`;
    this.verifying = new Task(
      { module, game: now.route.game, job: { kind: "verify", name }, attachment: trace },
      () => {},
    );
    void this.verifying.ended.then((failure) => {
      if (viewer !== this) return;
      verdict.textContent =
        failure === null ? `Verified: ${name}, picture and sound` : `Not verified: ${name}: ${failure}`;
    });
    bar.max = String(summary.frames - 1);
    bar.valueAsNumber = 0;
    element<HTMLButtonElement>("take").disabled = summary.machines > 1;
    element("player").hidden = false;
    this.pause(false);
    this.replay();
  }

  close(): void {
    this.verifying.abandon();
  }

  private pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    element("pause").textContent = isPaused ? "Play" : "Pause";
    hold("paused", isPaused || this.isStale);
  }

  /** A program cannot run backwards, so each seek replays from power-on. */
  private replay(): void {
    const job = { kind: "watch", name: this.name, frame: bar.valueAsNumber } as const;
    const run = async (): Promise<void> => {
      const isOurs = await clearStage();
      if (!isOurs()) return;
      this.isStale = false;
      this.pause(this.isPaused);
      const failure = await show(
        { module: this.module, game: now.route.game, job, attachment: this.trace },
        (report) => {
          if (report.kind === "job") describe(now.route, report.listing);
          if (report.kind === "position") this.reach(report.frame, report.seconds);
        },
      );
      if (isOurs() && failure !== null) throw new Error(failure);
    };
    run().catch(fail);
  }

  private reach(frame: number, seconds: number): void {
    if (!this.isStale) bar.valueAsNumber = frame;
    element("position").textContent =
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}, frame ${frame}`;
    if (frame === this.summary.frames - 1 && !this.isPaused) this.pause(true);
  }

  toggle(): void {
    if (this.isPaused && bar.value === bar.max) {
      bar.valueAsNumber = 0;
      this.isStale = true;
    }
    this.pause(!this.isPaused);
    if (this.isStale && !this.isPaused) this.replay();
  }

  drag(): void {
    this.isStale = true;
    this.pause(true);
    if (this.summary.hasPictures) give({ kind: "preview", frame: bar.valueAsNumber });
  }

  drop(): void {
    if (!this.summary.hasPictures) this.replay();
  }

  takeOver(): void {
    this.close();
    viewer = undefined;
    void go(now.route, { name: this.name, bytes: this.trace, frame: bar.valueAsNumber + 1 });
  }
}

let viewer: Viewer | undefined;

/** A file that is no trace leaves the game in hand as it is. */
export async function watch(file: File): Promise<void> {
  const { name } = file;
  if (file.size > SIZE_LIMIT) throw new Error(`${name} is over the limit of ${SIZE_LIMIT >> 20} MiB`);
  const trace = new Uint8Array(await file.arrayBuffer());
  const reader = programs.includes(now.route.game) ? now.route.game : home;
  const job = { kind: "describe", name } as const;
  const reports = await perform({ module: await load(reader, () => {}), game: reader, job, attachment: trace });
  const summary = reports.find((report) => report.kind === "summary")!;
  // A porter's module has the name of its binary, which need not be that of its program.
  const game = programs.length === 1 ? home : summary.program;
  if (!programs.includes(game)) throw new Error(`${name} is a trace of ${game}, which this page does not have`);
  try {
    const prepared = await prepare({ game, isEditor: summary.isEditor });
    viewer?.close();
    viewer = prepared && new Viewer(prepared.module, name, trace, summary);
  } catch (error) {
    fail(error);
  }
}

element("pause").addEventListener("click", () => viewer?.toggle());
element("take").addEventListener("click", () => viewer?.takeOver());
bar.addEventListener("input", () => viewer?.drag());
bar.addEventListener("change", () => viewer?.drop());
