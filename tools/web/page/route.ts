// What is being played. The page's URL says it, as a command line does on the desktop.

import { home, ownServer } from "./site";

export interface Route {
  game: string;
  isEditor?: boolean;
  isSideBySide?: boolean;
  args?: string[];
  /** A code that is empty is made up. */
  room?: { server: string; code: string };
}

/** The URL of a server, to which a code can be added. */
export function serverAt(typed: string): string {
  const url = URL.parse(typed.includes("://") ? typed : `${ownServer.split("/")[0]}//${typed}`);
  if (!url || !/^wss?:$/.test(url.protocol)) throw new Error(`${typed} is not a server such as wss://HOST/`);
  return `${url.protocol}//${url.host}${url.pathname.replace(/\/?$/, "/")}`;
}

export function isForeign(server: string): boolean {
  return new URL(server).origin !== new URL(ownServer).origin;
}

export function routeOfUrl(): Route {
  const query = new URLSearchParams(location.search);
  const code = query.get("room");
  return {
    game: query.get("game")?.toLowerCase() ?? home,
    isEditor: query.has("edit"),
    isSideBySide: query.has("link"),
    args: query.getAll("arg"),
    ...(code !== null && { room: { server: serverAt(query.get("server") ?? ownServer), code } }),
  };
}

export function urlOf({ game, isEditor, isSideBySide, args = [], room }: Route): string {
  const query = new URLSearchParams(game === home ? {} : { game });
  if (isEditor) query.set("edit", "1");
  if (isSideBySide) query.set("link", "1");
  for (const arg of args) query.append("arg", arg);
  if (room) query.set("room", room.code);
  if (room && room.server !== ownServer) query.set("server", room.server);
  const url = new URL(location.pathname, location.href);
  url.search = query.toString();
  return url.href;
}

/** Of the arguments of `vhw` that the launcher has chosen. */
export function routeOfCommand(words: string[]): Route {
  const [isEditor, isSideBySide] = [words[0] === "edit", words[0] === "link"];
  const [game = home, ...rest] = words.slice(isEditor || isSideBySide ? 1 : 0);
  const [, server, code = ""] = /^--room=(.*\/)(.*)$/m.exec(rest.join("\n")) ?? [];
  const args = rest.filter((word) => !word.startsWith("--"));
  return { game, isEditor, isSideBySide, args, ...(server && { room: { server: serverAt(server), code } }) };
}
