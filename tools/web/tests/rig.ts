// What the tests and the benchmark share: the site on a server, the desktop binary, and a browser.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, type BrowserContextOptions, type Page, chromium } from "playwright-core";

/** The limit only ends a test that has failed. */
const PATIENCE = 90_000;

function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`set ${name}`);
  return value;
}

export const site = variable("SITE");
export const scratch = mkdtempSync(join(tmpdir(), "vhw-page-"));
const started: ChildProcess[] = [];

process.on("exit", () => {
  for (const child of started) child.kill();
  rmSync(scratch, { recursive: true });
});

export async function eventually<T>(what: string, attempt: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(100)) {
    const value = await attempt();
    if (value) return value;
  }
  throw new Error(`this never happened: ${what}`);
}

/** Runs the desktop binary in the scratch folder, and gives what it printed. */
export function vhw(...words: string[]): string {
  return execFileSync(variable("VHW"), words, { cwd: scratch, encoding: "utf8" });
}

/** Starts a program, and gives a way to wait until it has printed something. */
export function start(program: string, ...words: string[]): (pattern: RegExp) => Promise<RegExpExecArray> {
  const child = spawn(program === "vhw" ? variable("VHW") : program, words, { cwd: scratch });
  let said = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text: Buffer) => (said += text.toString()));
  started.push(child);
  // It is ended when this process has nothing else to do.
  for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle.unref();
  return (pattern) => eventually(`${program} says ${pattern}`, () => pattern.exec(said));
}

/** Gives the URL of `vhw serve` with a site. */
export async function serve(folder = site): Promise<string> {
  const [, address] = await start("vhw", "serve", "--listen", "0", "--site", folder)(/listening on (\S+)/);
  return `http://${address}/`;
}

export function launch(...args: string[]): Promise<Browser> {
  const found = "command -v chromium-headless-shell || command -v chromium";
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", found], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}

/** A first visit, with storage of its own. */
export async function visitor(browser: Browser, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE);
  return context.newPage();
}

/** Waits for a picture of at least this many colours. */
export async function shown(page: Page, colours = 6): Promise<void> {
  await page.waitForFunction(
    (least) => {
      const canvas = document.querySelector("canvas");
      const picture = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return picture && new Set(new Uint32Array(picture.data.buffer)).size >= least;
    },
    colours,
    { polling: 50 },
  );
}

export async function drop(page: Page, path: string): Promise<void> {
  const file = { name: basename(path), contents: readFileSync(path).toString("base64") };
  await page.evaluate(({ name, contents }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(contents), (it) => it.charCodeAt(0))], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, file);
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).first().click();
}

/** Presses a button of the menu, and gives the path of what it downloads. */
export async function download(page: Page, name: string): Promise<string> {
  await press(page, "Menu");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(scratch, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** A file of a game's folder, as text, if the browser has stored it. */
export function stored(page: Page, game: string, key: string): Promise<string | undefined> {
  return page.evaluate(
    (place) =>
      new Promise<string | undefined>((resolve) => {
        const opening = indexedDB.open("vhw");
        opening.addEventListener("success", () => {
          const read = opening.result.transaction("files").objectStore("files").get(place);
          read.addEventListener("success", () => resolve(read.result && new TextDecoder().decode(read.result.bytes)));
          opening.result.close();
        });
      }),
    [game, key],
  );
}
