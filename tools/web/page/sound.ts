// The way from a worker to the speaker, which a browser opens only after a gesture.

import { say } from "./dom";
import { explain } from "./protocol";
import { assetUrl } from "./site";
import type { Task } from "./task";

let context: AudioContext | undefined;
let gain: GainNode | undefined;
let speaker: AudioWorkletNode | undefined;
let heard: Task | undefined;
let loudness = 1;

async function open(): Promise<void> {
  context = new AudioContext({ latencyHint: "interactive" });
  if (!isSecureContext) throw new Error("a browser plays it only from https or localhost");
  await context.audioWorklet.addModule(assetUrl("speaker.js"));
  speaker = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [2] });
  gain = new GainNode(context, { gain: loudness });
  speaker.connect(gain).connect(context.destination);
  if (heard) listenTo(heard);
}

export function wakeSound(): void {
  if (!context) open().catch((error: unknown) => say(`There is no sound: ${explain(error)}.`));
  else if (context.state !== "running") void context.resume();
}

export function listenTo(task: Task): void {
  heard = task;
  if (!speaker) return;
  const { port1, port2 } = new MessageChannel();
  speaker.port.postMessage("run", [port1]);
  task.send({ kind: "speaker", port: port2 }, [port2]);
}

/** From 0 to 10. */
export function setVolume(volume: number): void {
  loudness = (volume / 10) ** 2;
  if (gain) gain.gain.value = loudness;
}
