/** The replay's keys, and the dialog that lists them. */

import { h } from "../shell/dom.js";
import { openDialog, table, toast } from "../shell/widgets.js";
import { openContents } from "./contents.js";
import { beginsChapter, isFlagged, openedConflicts } from "./timeline.js";

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", " ": "Space", F: "Shift F", B: "Shift B", V: "Shift V" };
const opensConflict = (frame, before) => openedConflicts(frame, before).length > 0;

/** With two keys, the first goes back and the second forward: `act` is given -1 or 1. */
const SHORTCUTS = [
  {
    keys: ["ArrowLeft", "ArrowRight"],
    does: "Step back, forward",
    act: ({ timeline }, way) => timeline.step(way),
  },
  { keys: ["Home", "End"], does: "Start, end", act: ({ timeline }, way) => timeline.seek(way * Infinity) },
  { keys: [" "], does: "Play or pause", act: ({ autoplay }) => autoplay.toggle() },
  { keys: ["-", "+"], does: "Slower, faster", act: ({ autoplay }, way) => autoplay.changeSpeed(way) },
  { keys: ["[", "]"], does: "Previous, next chapter", act: jump("chapter", beginsChapter) },
  { keys: ["B", "b"], does: "Previous, next battle or other conflict", act: jump("conflict", opensConflict) },
  { keys: ["F", "f"], does: "Previous, next flagged move", act: jump("flagged move", isFlagged) },
  {
    keys: ["j"],
    does: "Jump to any chapter, conflict or note",
    act: ({ timeline }) => openContents(timeline),
  },
  { keys: ["V", "v"], does: "Previous, next viewpoint", act: (replay, way) => replay.cycleViewpoint(way) },
  { keys: ["z"], does: "Full screen", act: toggleFullScreen },
  { keys: ["?"], does: "This help", act: openHelp },
];

/**
 * Lets the whole page's keys drive a replay, except where they already mean something.
 * @param {Replay} replay
 */
export function listenToKeys(replay) {
  document.addEventListener("keydown", (event) => {
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
    if (!shortcut || !replay.element.isConnected || !replay.timeline.frame || isTaken(event)) return;
    event.preventDefault();
    shortcut.act(replay, event.key === shortcut.keys.at(-1) ? 1 : -1);
  });
}

export function openHelp() {
  const rows = SHORTCUTS.map(({ keys, does }) => [
    h(
      "span.row",
      keys.map((key) => h("kbd", KEY_NAMES[key] ?? key.replace(/^./, (first) => first.toUpperCase()))),
    ),
    does,
  ]);
  openDialog("Keyboard", table("Keys", ["Keys", "What they do"], rows));
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function jump(what, test) {
  return ({ timeline }, way) =>
    timeline.find(way, test) || toast(`No ${way > 0 ? "later" : "earlier"} ${what}.`);
}

function isTaken(event) {
  // Many keyboards type brackets with AltGr, which browsers may report as Control and Alt.
  const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
  const owners = "dialog, textarea, select, input:not([type=range]), [contenteditable]";
  const isPress =
    event.key === " " && event.target.closest("button:not(.story-row > *), summary, [role=button]");
  // Having picked a viewpoint, a reader expects to step on. Up and down still work the list.
  const isStep = event.target.matches(".viewpoint select") && ["ArrowLeft", "ArrowRight"].includes(event.key);
  return event.defaultPrevented || isChord || isPress || (!isStep && event.target.closest(owners));
}
