// The page: its buttons, and what the browser tells it.

import { element, say } from "./dom";
import { followInput } from "./input";
import { takeFiles, toggleMenu } from "./menu";
import { fail, go, now, play, playUrl } from "./play";
import { loadSettings } from "./settings";
import { home } from "./site";
import { wakeSound } from "./sound";
import { give, hold } from "./stage";
import { followTouch } from "./touch";

/** A button that gives the keys back to the game. */
function onClick(id: string, action: () => unknown): void {
  element(id).addEventListener("click", () => {
    action();
    element("stage").focus();
  });
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => say("This browser refuses full screen."));
}

async function copyInvitation(): Promise<void> {
  const link = element<HTMLInputElement>("link");
  try {
    await navigator.clipboard.writeText(link.value);
    say("Copied. Send it to your friend.");
  } catch {
    link.select();
  }
}

followInput({ give, toggleMenu, takesTab: () => now.isPlaying && now.route.isEditor === true });
followTouch(give);
onClick("home", () => go({ game: home }));
onClick("full", toggleFullScreen);
onClick("copy", copyInvitation);
onClick("continue", () => play(now.route, now.closed));
element("full").hidden = !document.fullscreenEnabled;

for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, wakeSound);
addEventListener("popstate", () => void playUrl().catch(fail));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  takeFiles([...(event.dataTransfer?.files ?? [])]);
});
document.addEventListener("visibilitychange", () => hold("hidden", document.hidden));
hold("hidden", document.hidden);

// Side by side, one player's Ctrl and the other's W would close the tab, and no page can stop that.
let isCtrlDown = false;
for (const type of ["keydown", "keyup"] as const) addEventListener(type, (event) => (isCtrlDown = event.ctrlKey));
addEventListener("beforeunload", (event) => {
  if (isCtrlDown && now.route.isSideBySide) event.preventDefault();
});

loadSettings().then(playUrl).catch(fail);
