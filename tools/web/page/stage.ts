// The one job that is on show, and the reasons for which it stands still.

import { download, element, hidePanel, say, showProgress } from "./dom";
import { forgetPads } from "./input";
import type { PlayerEvent, Report } from "./protocol";
import { paint } from "./screen";
import { listenTo } from "./sound";
import { Task, type Work } from "./task";
import { listWorks } from "./works";

/** `player` lasts until they press something. */
type Reason = "hidden" | "menu" | "player" | "paused";

const reasons = new Set<Reason>();
let task: Task | undefined;
let isPlayed = false;
let turn = 0;

export function hold(reason: Reason, held: boolean): void {
  if (held === reasons.has(reason)) return;
  if (held) reasons.add(reason);
  else reasons.delete(reason);
  element("waiting").hidden = !reasons.has("player");
  task?.send({ kind: "hold", held: reasons.size > 0 });
}

export function give(event: PlayerEvent): void {
  const isPress =
    (event.kind === "stroke" && event.down) ||
    (event.kind === "mouse" && event.buttons !== 0) ||
    (event.kind === "pad" && event.buttons.includes(true));
  if (isPress && reasons.has("menu")) return;
  if (isPress) hold("player", false);
  task?.send(event);
}

/** Ends what is on show. The answer tells, later on, whether the stage is still the caller's. */
export async function clearStage(): Promise<() => boolean> {
  const own = ++turn;
  const leaving = task;
  if (isPlayed) await leaving?.quit();
  else leaving?.abandon();
  if (task === leaving) task = undefined;
  return () => own === turn;
}

/** Gives why the job failed, or null. */
export function show(work: Work, listener: (report: Report) => void): Promise<string | null> {
  task = new Task(work, (report) => {
    if (report.kind === "picture") {
      paint(report, report.bytes!);
      hidePanel();
    } else if (report.kind === "progress" && report.done < report.total) {
      showProgress("Catching up", report.done / report.total);
    } else if (report.kind === "say") {
      say(report.text);
    } else if (report.kind === "zip") {
      download(report.name.replace(/.*\//, ""), [report.bytes!]);
    } else if (report.kind === "works") {
      const asker = task;
      void listWorks(report.game).then((list) => asker?.send({ kind: "works", list }));
    } else {
      listener(report);
    }
  });
  isPlayed = work.job.kind === "play";
  task.send({ kind: "hold", held: reasons.size > 0 });
  listenTo(task);
  forgetPads();
  return task.ended;
}
