// The site in Chromium. SITE is its folder, and VHW the desktop binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import type { BrowserContextOptions, Page } from "playwright-core";
import { download, drop, eventually, launch, press, scratch, serve } from "./rig";
import { shown, site, start, stored, vhw, visitor } from "./rig";

const GOLDEN = resolve("../../tests/golden");
const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const [url, browser] = await Promise.all([serve(), launch()]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

async function open(query: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await visitor(browser, options);
  await page.goto(new URL(query, url).href);
  await shown(page);
  return page;
}

async function keys(page: Page, names: string): Promise<void> {
  for (const name of names.split(" ")) await page.keyboard.press(name, { delay: 40 });
}

/** Waits until the run so far has these inputs. The desktop must verify it. */
async function isRecorded(page: Page, ...inputs: RegExp[]): Promise<void> {
  await eventually(`the trace has ${inputs.join()}`, async () => {
    const trace = await download(page, "Download this run");
    vhw("trace", "verify", trace);
    vhw("trace", "export", trace, "--keys", "keys");
    return inputs.every((input) => input.test(readFileSync(join(scratch, "keys"), "utf8")));
  });
}

/** A browser without a window never hides a tab itself. */
function hide(page: Page): Promise<void> {
  return page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

/** Takes over a game of Bub from the desktop, where it asks for a name. */
async function reachHighScore(page: Page, seed: number): Promise<void> {
  const trace = join(scratch, `${seed}.vht`);
  const shots = Array.from({ length: 22 }, (_, shot) => `${240 + 20 * shot} tap space`);
  writeFileSync(
    join(scratch, "keys"),
    ["120 tap enter", "200 down left", "222 up left", ...shots, "720 tap enter"].join("\n"),
  );
  vhw(..."bub --headless --dir none --input keys --frames 770".split(" "), "--seed", `${seed}`, "--record", trace);
  await drop(page, trace);
  await page.getByLabel("Frame").fill("769");
  await press(page, "Take over");
  await page.getByText("Press a key to go on").waitFor();
  await keys(page, "Shift");
}

test("every golden trace verifies", async () => {
  const page = await open("");
  for (const name of readdirSync(GOLDEN).filter((it) => it.endsWith(".vht"))) {
    await drop(page, join(GOLDEN, name));
    const verdict = page.locator("#verdict", { hasText: name }).filter({ hasText: /verified/i });
    assert.match(await verdict.innerText(), /^Verified/);
    await page.getByLabel("Frame").fill("0");
  }
});

test("a trace of other pictures does not verify, and a damaged one is refused", async () => {
  const page = await open("?game=squasher");
  const trace = readFileSync(join(GOLDEN, "squasher-play.vht"));
  writeFileSync(join(scratch, "cut.vht"), trace.subarray(0, 20));
  await drop(page, join(scratch, "cut.vht"));
  await page.locator("#notice", { hasText: "cut.vht" }).waitFor();
  await drop(page, resolve("../../tests/released/traces/bub.vht"));
  await page.getByText(/^Not verified.*frame/).waitFor();
});

test("from a plain server's subfolder, the launcher leads to a game that the desktop verifies", async () => {
  cpSync(site, join(scratch, "plain/some/where"), { recursive: true });
  const said = start("python3", "-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", "plain");
  const home = `http://127.0.0.1:${(await said(/port (\d+)/))[1]}/some/where/`;
  const page = await visitor(browser);
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.goto(home);
  await shown(page);
  await keys(page, "Enter Enter");
  await page.waitForURL(/game=bub/);
  await shown(page);
  await keys(page, "Enter Space");
  await isRecorded(page, /enter[^]*space/);
  assert.deepEqual(
    fetched.filter((it) => !it.startsWith(home) && !it.startsWith("blob:")),
    [],
  );
  assert.deepEqual(fetched.join().match(/\w+\.wasmz/g), ["launcher.wasmz", "bub.wasmz"]);
});

test("each pixel is a whole square of the screen's, at any ratio", async (context) => {
  for (const [ratio, scale] of [
    [1.25, 2],
    [2.625, 5],
  ] as const) {
    // A ratio that is only emulated is laid out in other units than a real screen's.
    const screen = await launch(`--force-device-scale-factor=${ratio}`, "--window-size=901,580");
    context.after(() => screen.close());
    const page = await visitor(screen, { viewport: null, bypassCSP: true });
    await page.goto(`${url}?game=bub`);
    await shown(page);
    await press(page, "Menu");
    await page.addStyleTag({ content: "dialog, dialog::backdrop { opacity: 0 }" });
    await page.waitForTimeout(300);
    const wrong = await page.evaluate(
      async ([shot, step]) => {
        const canvas = document.querySelector("canvas")!;
        const { width, height } = canvas;
        const [left, top] = [canvas.getBoundingClientRect().left, canvas.getBoundingClientRect().top];
        const png = new Blob([Uint8Array.from(atob(shot), (it) => it.charCodeAt(0))]);
        const copy = new OffscreenCanvas(width * step, height * step).getContext("2d")!;
        copy.drawImage(
          await createImageBitmap(png),
          -Math.round(left * devicePixelRatio),
          -Math.round(top * devicePixelRatio),
        );
        const seen = new Uint32Array(copy.getImageData(0, 0, width * step, height * step).data.buffer);
        const own = new Uint32Array(canvas.getContext("2d")!.getImageData(0, 0, width, height).data.buffer);
        const source = (at: number): number =>
          Math.floor(at / (width * step * step)) * width + Math.floor((at % (width * step)) / step);
        return seen.filter((pixel, at) => pixel !== own[source(at)]).length;
      },
      [(await page.screenshot()).toString("base64"), scale] as const,
    );
    assert.equal(wrong, 0, `at a ratio of ${ratio}`);
  }
});

test("a game that was closed is offered again, and its folder moves to the desktop and back", async () => {
  const first = await open("?game=squasher");
  await keys(first, "Enter ArrowLeft");
  await eventually("the run is stored", () => stored(first, "squasher", "SLOTS/LAST.VHT"));
  const page = await first.context().newPage();
  await first.close();
  await page.goto(`${url}?game=squasher`);
  await press(page, "Continue where you left off");
  await page.getByText("Press a key to go on").waitFor();
  await keys(page, "ArrowRight");
  await isRecorded(page, /left[^]*right/);

  const zip = await download(page, "Download folder");
  mkdirSync(join(scratch, "squasher/slots"), { recursive: true });
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) writeFileSync(join(scratch, name), bytes);
  vhw("squasher", "--dir", "squasher", "--continue", "--headless", "--frames", "2000");
  const elsewhere = await open("");
  await drop(elsewhere, zip);
  await elsewhere.getByText("Continue where you left off").waitFor();
});

test("two tabs lose no score, and a phone can type a name", async () => {
  const phone = await open("?game=bub", PHONE);
  const other = await phone.context().newPage();
  await other.goto(`${url}?game=bub`);
  await shown(other);
  await Promise.all([reachHighScore(phone, 0), reachHighScore(other, 2)]);
  await phone.getByLabel("Type here").fill("Zoë");
  await keys(other, "A d a");
  await Promise.all([press(phone, "Done"), keys(other, "Enter")]);
  const has = async (name: string): Promise<unknown> => (await stored(phone, "bub", "BUB.SCO"))?.includes(name);
  await eventually("both scores are stored", async () => (await has("Zoe")) && has("Ada"));
});

test("a phone's controls press the game's keys", async () => {
  const page = await open("?game=raider", PHONE);
  for (const name of ["Enter", "Jump", "Left"]) await page.getByRole("button", { name, exact: true }).first().tap();
  await isRecorded(page, /enter[^]*space[^]*left/);
});

test("the mouse, a pad and another layout reach the machine", async () => {
  const page = await open("?game=raider&edit");
  const box = (await page.locator("canvas").boundingBox())!;
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 13 }));
    navigator.getGamepads = (): Gamepad[] => [{ index: 0, axes: [0, 0], buttons } as unknown as Gamepad];
    dispatchEvent(new Event("gamepadconnected"));
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, { code: "Digit2", key: "é", bubbles: true }));
  });
  await isRecorded(page, /mouse1/, /down down/, /down 2/);
});

test("an invitation leads to a match with the desktop", async () => {
  const page = await open("?game=columns");
  await press(page, "Menu");
  await press(page, "Invite a friend");
  await page.getByLabel("Send your friend this link").waitFor();
  const code = new URL(await page.getByLabel("Send your friend this link").inputValue()).searchParams.get("room");
  const room = url.replace("http", "ws") + code;
  const said = start("vhw", "columns", "--headless", "--dir", ".", "--bot", "--room", room);
  await page.getByLabel("Send your friend this link").waitFor({ state: "hidden" });
  // A match goes on in a hidden tab.
  await hide(page);
  const hurry = setInterval(
    () =>
      void keys(page, "Enter")
        .then(() => page.keyboard.down("ArrowDown"))
        .catch(() => {}),
    500,
  );
  await said(/Match 1: You win/).finally(() => clearInterval(hurry));
  await isRecorded(page, /enter/);
});

test("two browsers meet, after asking if the server is not the page's own", async () => {
  const host = await open("?game=dsnake&room=");
  const link = new URL(await host.getByLabel("Send your friend this link").inputValue());
  link.searchParams.set("server", `ws://${link.host}/`);
  link.port = new URL(await serve()).port;
  const guest = await visitor(browser);
  await guest.goto(link.href);
  await guest.getByText("not this page's server").waitFor();
  assert.equal(guest.workers().length, 0);
  await press(guest, "Connect");
  await host.getByLabel("Send your friend this link").waitFor({ state: "hidden" });
});

test("a pack that is dropped goes to its game, is in the launcher's list, and packs again", async () => {
  mkdirSync(join(scratch, "made/SETS"), { recursive: true });
  writeFileSync(join(scratch, "made/SETS/pairs.set"), "bub set 1\ntitle Pairs\nauthor Ada\nlevel\n11......");
  vhw("pack", "bub", "pairs", "gift.zip", "--dir", "made");
  const page = await open("");
  await drop(page, join(scratch, "gift.zip"));
  await page.getByText('"Pairs" by Ada is added').waitFor();
  await keys(page, "Enter ArrowUp ArrowUp Enter ArrowUp ArrowUp ArrowUp Enter ArrowUp");
  const [zip] = await Promise.all([page.waitForEvent("download"), keys(page, "Enter")]);
  assert.match(vhw("add", await zip.path(), "--dir", "friend"), /"Pairs" by Ada is added/);
});

test("a zip of DOS programs runs, and the desktop verifies its trace", async () => {
  execFileSync("nasm", ["-o", join(scratch, "B.COM"), "../../examples/bricks.asm"]);
  const files = { "bricks.com": readFileSync(join(scratch, "B.COM")), "setup.bat": Buffer.from("echo set> made") };
  writeFileSync(join(scratch, "My bricks.zip"), zipSync(files));
  const page = await open("");
  await drop(page, join(scratch, "My bricks.zip"));
  await press(page, "SETUP.BAT");
  await eventually("it has written its file", () => stored(page, "dos", "MY_BRICKS/MADE"));
  await press(page, "BRICKS.COM");
  await shown(page, 40);
  await keys(page, "ArrowLeft");
  await isRecorded(page, /left/);
});

test("a porter's crate gets the same page", { skip: !process.env.PORTED }, async () => {
  const page = await visitor(browser);
  await page.goto(await serve(process.env.PORTED));
  await shown(page, 2);
  await drop(page, resolve("../../examples/outside/turns.vht"));
  await page.getByText(/^Verified/).waitFor();
});

test("a hidden tab stands still", async () => {
  const page = await open("?game=bub");
  const frames = async (): Promise<string> =>
    /(\d+) frames/.exec(vhw("trace", "info", await download(page, "Download this run")))![1]!;
  await hide(page);
  const before = await frames();
  await page.waitForTimeout(500);
  assert.equal(await frames(), before);
});

test("a damaged module, a bad argument and refused storage each give a message", async () => {
  const page = await visitor(browser);
  await page.route(/bub\.wasmz/, (route) =>
    route.fulfill({ body: readFileSync(join(site, "bub.wasmz")).subarray(0, 9999) }),
  );
  await page.goto(`${url}?game=bub`);
  await page.getByText("bub.wasmz is damaged").waitFor();
  await page.goto(`${url}?game=squasher&arg=-zz`);
  await page.getByText("is not one of Squasher's switches").waitFor();
  await page.addInitScript(() => {
    indexedDB.open = (): never => {
      throw new Error("refused");
    };
  });
  await page.goto(`${url}?game=squasher`);
  await page.getByText("not storing your scores").waitFor();
  await shown(page);
});
