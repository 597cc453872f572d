// Measures the site against its targets, and exits 1 if one is missed. SITE and VHW are as for the tests.
//
// A first visit is all that is fetched until the title shows, and the time is from the start of the
// navigation. A frame's cost is the median of 900 under changing keys. The sound's delay is the
// worklet's queue and what the browser says that it and the device add, after 15 s of play.

import { buildSync } from "esbuild";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import type { timeFrames } from "./frames";
import { launch, serve, shown, site, visitor } from "./rig";

const GAMES = ["bub", "columns", "dsnake", "raider", "squasher"];
const TARGETS = { megabytes: 2.5, titleMs: 1000, frameMs: 2, slowFrameMs: 8, soundMs: 80, gaps: 1 };

declare global {
  var timer: { timeFrames: typeof timeFrames };
  var speaker: AudioWorkletNode;
}

const [url, browser] = await Promise.all([serve(), launch()]);
const timerCode = buildSync({ entryPoints: ["tests/frames.ts"], bundle: true, globalName: "timer", write: false });

async function frameCost(game: string, rate: number): Promise<number> {
  const page = await visitor(browser, { bypassCSP: true });
  await page.goto(`${url}?game=none`);
  await page.addScriptTag({ content: timerCode.outputFiles[0]!.text });
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
  const times = await page.evaluate((name) => timer.timeFrames(name, 900), game);
  await page.context().close();
  return times.toSorted((one, other) => one - other)[times.length >> 1]!;
}

function askSpeaker(page: Page): Promise<{ gaps: number; soundMs: number }> {
  return page.evaluate(async () => {
    speaker.port.postMessage("how");
    const { data } = await new Promise<MessageEvent>((resolve) => (speaker.port.onmessage = resolve));
    const { baseLatency, outputLatency } = speaker.context as AudioContext;
    return { gaps: data.gaps as number, soundMs: 1000 * (data.queued + baseLatency + outputLatency) };
  });
}

async function measure(game: string): Promise<typeof TARGETS> {
  const page = await visitor(browser);
  const files = new Set<string>();
  page.context().on("request", (request) => files.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await page.addInitScript(() => {
    const { connect } = AudioNode.prototype;
    AudioWorkletNode.prototype.connect = function (this: AudioWorkletNode, to: AudioNode): AudioNode {
      globalThis.speaker = this;
      return Reflect.apply(connect, this, [to]) as AudioNode;
    } as typeof connect;
  });
  await page.goto(`${url}?game=${game}`);
  await shown(page);
  const titleMs = await page.evaluate(() => performance.now());
  const megabytes = [...files].reduce((sum, file) => sum + readFileSync(join(site, file)).length, 0) / 1e6;
  for (let count = 0; count < 3; count++) await page.keyboard.press("Enter", { delay: 700 });
  const before = await askSpeaker(page);
  await page.waitForTimeout(15_000);
  const { gaps, soundMs } = await askSpeaker(page);
  await page.context().close();
  const [frameMs, slowFrameMs] = [await frameCost(game, 1), await frameCost(game, 4)];
  return { megabytes, titleMs, frameMs, slowFrameMs, soundMs, gaps: gaps - before.gaps };
}

const table: Record<string, object> = { under: TARGETS };
let isMissed = false;
for (const game of process.argv.length > 2 ? process.argv.slice(2) : GAMES) {
  const figures = Object.entries(await measure(game)) as [keyof typeof TARGETS, number][];
  isMissed ||= figures.some(([name, figure]) => figure >= TARGETS[name]);
  table[game] = Object.fromEntries(figures.map(([name, figure]) => [name, Number(figure.toFixed(2))]));
}
console.table(table);
await browser.close();
process.exit(Number(isMissed));
