// Playing: starting what a route names, and going where it leads when it ends.

import { describe } from "./about";
import { button, confirm, download, element, say, showPanel, showProgress } from "./dom";
import { programsIn } from "./dos";
import { storage } from "./folders";
import { type Bytes, type Listing, type Play, type Report, explain } from "./protocol";
import { type Route, isForeign, routeOfCommand, routeOfUrl, urlOf } from "./route";
import { clearScreen } from "./screen";
import { saveSettings, settings } from "./settings";
import { DOS, LAUNCHER, games, home, load, ownServer, servesRooms } from "./site";
import { clearStage, give, hold, show } from "./stage";
import { slot } from "./storage";
import { fileOf, perform } from "./task";
import { offerTyping, showTouchControls } from "./touch";
import { pack } from "./works";

/** A trace to go on from: at a frame, or else at its end, as the run that was closed. */
export interface Saved {
  name: string;
  bytes: Bytes;
  frame: number | null;
}

/** The milliseconds for which Continue is offered. The menu has it after that. */
const OFFER_TIME = 20_000;
const MOST_PROGRAMS_OFFERED = 24;

export const now: { route: Route; listing?: Listing | undefined; closed?: Saved | undefined; isPlaying: boolean } = {
  route: { game: home },
  isPlaying: false,
};

let lastGame = "";
let offerTimer: ReturnType<typeof setTimeout> | undefined;

/** Takes the stage for a route, and gives its module unless something else has taken it since. */
export async function prepare(
  route: Route,
): Promise<{ module: WebAssembly.Module; isOurs: () => boolean } | undefined> {
  const isOurs = await clearStage();
  if (!isOurs()) return undefined;
  Object.assign(now, { route, listing: undefined, closed: undefined, isPlaying: false });
  for (const id of ["continue", "invitation", "player"]) element(id).hidden = true;
  element("home").hidden = route.game === LAUNCHER || home !== LAUNCHER;
  hold("player", false);
  hold("paused", false);
  offerTyping(false);
  clearScreen();
  showProgress("Loading", 0);
  const module = await load(route.game, (share) => isOurs() && showProgress("Loading", share));
  return isOurs() ? { module, isOurs } : undefined;
}

export function fail(error: unknown): void {
  const choices = [button("Start again", () => void play(now.route))];
  if (urlOf(now.route) !== urlOf({ game: home })) choices.push(button("Leave", () => void go({ game: home })));
  showPanel(`It has stopped: ${explain(error)}`, ...choices);
}

async function closedRun({ game, isEditor = false }: Route): Promise<Saved | undefined> {
  const entry = await storage.read(game, slot(isEditor));
  return entry && { name: entry.name, bytes: entry.bytes, frame: null };
}

async function environment(route: Route): Promise<Play["env"]> {
  if (route.game !== LAUNCHER) return settings.name ? [["PLAYER", settings.name]] : [];
  const closed = await Promise.all(games.map((game) => storage.read(game, slot(false))));
  const latest = closed.flatMap((entry) => entry ?? []).sort((one, other) => other.saved - one.saved);
  return [
    ["LAST", lastGame],
    ["CONTINUE", latest.map((entry) => entry.game).join(" ")],
    ["SERVER", servesRooms() ? ownServer : ""],
    ["RECENT", settings.server],
  ];
}

/** Bits for a number that JSON carries exactly. */
function random(): number[] {
  return [...crypto.getRandomValues(new BigUint64Array(4))].map((bits) => Number(bits >> 12n));
}

function invite(route: Route, server: string, code: string): void {
  route.room = { server, code };
  history.replaceState(null, "", urlOf(route));
  element<HTMLInputElement>("link").value = urlOf(route);
  element("code").textContent = `On a desktop: server ${server}, code ${code}`;
  settings.server = server;
  saveSettings();
}

async function saveTrace(module: WebAssembly.Module, game: string, journal: Bytes): Promise<void> {
  const name = `${game}.vht`;
  const reports = await perform({ module, game, job: { kind: "record", name }, attachment: journal }, (share) =>
    say(`Making ${name}: ${Math.floor(100 * share)}%`),
  );
  download(name, fileOf(reports));
}

async function run(route: Route, saved?: Saved): Promise<void> {
  const prepared = await prepare(route);
  if (!prepared) return;
  const { module, isOurs } = prepared;
  const { game, room, isEditor = false, isSideBySide = false, args = [] } = route;
  if (game === DOS && args.length === 0 && !saved) return offerPrograms();
  const job: Play = {
    kind: "play",
    isLauncher: game === LAUNCHER,
    isEditor,
    isSideBySide,
    args,
    env: await environment(route),
    room: room ? room.server + room.code : null,
    resume: saved ? { name: saved.name, frame: saved.frame } : null,
    date: Math.floor(Date.now() / 1000),
    random: random(),
  };
  const closed = saved || room || isSideBySide ? undefined : await closedRun(route);
  if (!isOurs()) return;
  Object.assign(now, { closed, isPlaying: true });
  if (game !== LAUNCHER) lastGame = game;
  element("continue").hidden = !closed;
  clearTimeout(offerTimer);
  offerTimer = setTimeout(() => (element("continue").hidden = true), OFFER_TIME);
  hold("player", saved !== undefined);
  element("stage").focus();

  let command: string[] | undefined;
  const failure = await show({ module, game, job, attachment: saved?.bytes }, (report: Report) => {
    if (report.kind === "job") {
      now.listing = report.listing;
      describe(route, report.listing);
      showTouchControls(report.listing);
    } else if (report.kind === "status") {
      offerTyping(report.isTyping);
      element("invitation").hidden = !report.isWaiting;
    } else if (report.kind === "room" && room) {
      invite(route, room.server, report.code);
    } else if (report.kind === "chain" && game === LAUNCHER) {
      command = report.words;
    } else if (report.kind === "file") {
      saveTrace(module, game, report.bytes!).catch((error: unknown) => say(`No trace: ${explain(error)}`));
    }
  });
  if (!isOurs()) return;
  now.isPlaying = false;
  element("invitation").hidden = true;
  hold("player", false);
  if (failure !== null) throw new Error(failure);
  await follow(route, command);
}

/** Goes on from a program that has ended. */
async function follow(route: Route, command?: string[]): Promise<void> {
  if (command?.[0] === "settings") {
    lastGame = command.join(" ");
    void play(route);
    element("open").click();
  } else if (command?.[0] === "pack") {
    lastGame = command[1]!;
    void play(route);
    await pack(lastGame, command[2]!).catch((error: unknown) => say(`Not packed: ${explain(error)}`));
  } else if (command?.[0] === "add") {
    // A browser shows its own dialog only in answer to a click or a key.
    const choose = button("Choose a zip", () => {
      element("addPack").click();
      void play(route);
    });
    showPanel(
      "A zip from a friend can also be dropped on this page.",
      choose,
      button("Cancel", () => void play(route)),
    );
  } else if (command) {
    const next = routeOfCommand(command);
    void go(next, command.includes("--continue") ? await closedRun(next) : undefined);
  } else if (route.game === DOS) {
    await offerPrograms(route.args?.[0]?.split("/")[0]);
  } else if (home === LAUNCHER) {
    void go({ game: home });
  } else {
    showPanel(
      "It has ended.",
      button("Play again", () => void go({ game: route.game })),
    );
  }
}

/** Asks which DOS program to run. */
export async function offerPrograms(folder?: string): Promise<void> {
  const found = (await programsIn(folder)).slice(0, MOST_PROGRAMS_OFFERED);
  const choice = (path: string): HTMLElement =>
    button(folder ? path.slice(folder.length + 1) : path, () => void go({ game: DOS, args: [path] }));
  const question = found.length > 0 ? "Which program?" : "Drop a zip of a DOS program on this page.";
  showPanel(
    question,
    ...found.map(choice),
    button("Leave", () => void go({ game: home })),
  );
}

export function play(route: Route, saved?: Saved): Promise<void> {
  return run(route, saved).catch(fail);
}

/** The same, as a step in the browser's history. */
export function go(route: Route, saved?: Saved): Promise<void> {
  if (urlOf(route) !== location.href) history.pushState(null, "", urlOf(route));
  return play(route, saved);
}

/** A link is a stranger's word, so it calls no other server unasked. */
export async function playUrl(): Promise<void> {
  const route = routeOfUrl();
  if (route.room && isForeign(route.room.server)) {
    const question = `This link plays through ${new URL(route.room.server).host}, which is not this page's server. It will see your address and the name that you play under.`;
    if (!(await confirm(question, "Connect"))) return go({ game: home });
  }
  return play(route);
}

export function askForTrace(): void {
  give({ kind: "journal" });
}
