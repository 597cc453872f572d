// Times a game's frames on the page's own thread, as only that one can be slowed down.

import { XzReadableStream } from "xz-decompress";
import type { Bytes, Play, PlayerEvent } from "../page/protocol";
import { run } from "../page/stacks";

const KEYS = ["enter", "left", "space", "up", "right", "space", "down"];
const JOB: Play = {
  kind: "play",
  isLauncher: false,
  isEditor: false,
  isSideBySide: false,
  args: [],
  env: [],
  room: null,
  resume: null,
  date: 0,
  random: [1, 2, 3, 4],
};

const json = (value: unknown): Bytes => new TextEncoder().encode(JSON.stringify(value));

/** The milliseconds of each frame, with its sound and its drawing on a canvas. */
export async function timeFrames(game: string, count: number): Promise<number[]> {
  const code = new XzReadableStream((await fetch(`${game}.wasmz`)).body!);
  const module = await WebAssembly.compile(await new Response(code).arrayBuffer());
  const canvas = new OffscreenCanvas(640, 480).getContext("2d", { alpha: false })!;
  const times: number[] = [];
  let began = performance.now();

  async function nextFrame(): Promise<Bytes> {
    const frame = times.push(performance.now() - began);
    await new Promise((resolve) => setTimeout(resolve));
    const place = KEYS[Math.floor(frame / 20) % KEYS.length]!;
    const stroke: PlayerEvent = { kind: "stroke", place, character: null, down: frame % 20 < 10 };
    began = performance.now();
    return json([frame < count ? stroke : { kind: "quit" }]);
  }

  await run(module, (request, bytes) => {
    if (request.kind === "job") return json(JOB);
    if (request.kind === "wait") return nextFrame();
    if (request.kind === "failed") throw new Error(request.message);
    if (request.kind !== "picture") return undefined;
    canvas.putImageData(new ImageData(new Uint8ClampedArray(bytes.slice().buffer), request.width), 0, request.top);
    return undefined;
  });
  return times;
}
