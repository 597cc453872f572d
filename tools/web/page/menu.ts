// The menu: other ways to play this game, settings, files and credits.

import { button, element, make, say } from "./dom";
import { holdsPrograms, install, programsIn } from "./dos";
import { downloadFolder, mayReplace, storage, unpack } from "./folders";
import { askForTrace, go, now, offerPrograms, play } from "./play";
import { explain } from "./protocol";
import { type Route, serverAt } from "./route";
import { settings } from "./settings";
import { DOS, games, ownServer, programs, servesRooms } from "./site";
import { clearStage, give, hold } from "./stage";
import { watch } from "./watch";
import { addPack } from "./works";

const menu = element<HTMLDialogElement>("menu");
const folder = element<HTMLSelectElement>("folder");
const server = element<HTMLInputElement>("server");

/** Closes the menu and does something, which may fail. */
function attempt(action: () => unknown): void {
  menu.close();
  Promise.resolve()
    .then(action)
    .catch((error: unknown) => say(explain(error)));
}

function ways(): HTMLElement[] {
  const { route, listing, closed } = now;
  const { game } = route;
  if (!listing || !games.includes(game)) return [];
  const way = (label: string, more: Partial<Route>): HTMLElement =>
    button(label, () => attempt(() => go({ game, ...more })));
  const alone = make("div", way("New game", {}));
  if (closed) alone.prepend(button("Continue", () => attempt(() => play(route, closed))));
  if (listing.hasEditor) alone.append(way("Editor", { isEditor: true }));
  const forTwo = listing.linkModes.map(([title, args, botArgs]) => {
    const invite = (): void => {
      if (server.reportValidity())
        attempt(() => go({ game, args, room: { server: serverAt(server.value.trim()), code: "" } }));
    };
    return make(
      "div",
      make("b", `${title}, for two`),
      way("Against the bot", { args: botArgs }),
      way("Side by side", { args, isSideBySide: true }),
      button("Invite a friend", invite),
    );
  });
  return [alone, ...forTwo];
}

export function toggleMenu(): void {
  if (menu.open) return menu.close();
  element("ways").replaceChildren(...ways());
  element("rooms").hidden = !now.listing?.linkModes.length || servesRooms();
  server.value = servesRooms() ? ownServer : server.value || settings.server;
  if (games.includes(now.route.game)) folder.value = now.route.game;
  element<HTMLButtonElement>("record").disabled = !now.isPlaying;
  give({ kind: "releaseKeys" });
  hold("menu", true);
  menu.showModal();
}

async function loadFolder(game: string, chosen: File[]): Promise<void> {
  const files = await unpack(game, chosen);
  if (!(await mayReplace(game, files))) return;
  // The run in hand is stored first, or it would replace one that came with the folder.
  await clearStage();
  await storage.write(game, files);
  say(`Loaded into ${game}: ${files.length === 1 ? files[0]![0] : `${files.length} files`}`);
  await go({ game });
}

async function runZip(file: File): Promise<void> {
  const installed = await install(file);
  const found = await programsIn(installed);
  if (found.length === 1) return go({ game: DOS, args: found });
  await clearStage();
  return offerPrograms(installed);
}

async function addZip(file: File): Promise<void> {
  if (await holdsPrograms(file)) return runZip(file);
  if (!(await addPack(file, now.route.game))) throw new Error(`${file.name} holds nothing new for any game here.`);
}

/** Of a drop. A trace is played, a pack added, a DOS program run, and anything else goes into a game's folder. */
export function takeFiles(files: File[]): void {
  const only = files.length === 1 ? files[0] : undefined;
  // The name that a folder is downloaded under, to which a browser may have added a number.
  const named = games.find((game) => game === only?.name.replace(/ ?(\(\d+\))?\.zip$/, ""));
  const game = named ?? games.find((it) => it === now.route.game);
  attempt(() => {
    if (only && /\.vht$/i.test(only.name)) return watch(only);
    if (only && /\.zip$/i.test(only.name) && !named) return addZip(only);
    if (files.length === 0) return undefined;
    if (!game) throw new Error("Start the game that these files are for, and drop them on it.");
    return loadFolder(game, files);
  });
}

/** Has a button choose files. */
function chooser(id: string, properties: object, take: (files: File[]) => Promise<void>): void {
  element(id).addEventListener("click", () => {
    const input = Object.assign(make("input"), { type: "file", ...properties });
    input.addEventListener("change", () => attempt(() => take([...input.files!])));
    input.click();
  });
}

folder.append(...programs.filter((it) => it === DOS || games.includes(it)).map((game) => new Option(game)));
chooser("watch", { accept: ".vht" }, ([file]) => watch(file!));
chooser("addPack", { accept: ".zip" }, ([file]) => addZip(file!));
chooser("loadFiles", { multiple: true }, (files) => loadFolder(folder.value, files));
chooser("loadFolder", { webkitdirectory: true }, (files) => loadFolder(folder.value, files));
element("download").addEventListener("click", () => attempt(() => downloadFolder(folder.value)));
element("record").addEventListener("click", () => attempt(askForTrace));
element("open").addEventListener("click", toggleMenu);
menu.addEventListener("close", () => {
  hold("menu", false);
  element("stage").focus();
});
