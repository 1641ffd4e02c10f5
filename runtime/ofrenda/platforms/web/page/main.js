// Loads the game, and joins it to the page. Its other half is `game.py`.

import { DownloadError, downloadAll } from "./download.js";
import { Drawing } from "./drawing.js";
import { Frames } from "./frames.js";
import { listenToKeys } from "./keys.js";
import { listenToPointers } from "./pointers.js";
import { installBundle, startPython } from "./python.js";
import { Speaker } from "./speaker.js";
import { Store } from "./store.js";
import { Tab } from "./tab.js";

const { status } = window.ofrenda;
const { manifest } = status;
const ARCHIVE = "game.ofrenda";
const DOWNLOAD_SHARE = 0.7;
const screen = document.getElementById("screen");
const typing = document.getElementById("typing");

/** Shows how far loading has come, and lets the browser paint that before Python takes the thread. */
function reach(share) {
  status.progress("starting", share);
  return new Promise((resolve) => setTimeout(resolve));
}

async function loadPython() {
  const { wasm, library, packages, game } = manifest.files;
  const downloads = downloadAll([wasm, library, packages, game], (share) =>
    status.progress("loading", share * DOWNLOAD_SHARE),
  );
  const starting = Promise.all(downloads.slice(0, 2)).then((core) =>
    startPython(...core, manifest.lock, status.language()),
  );
  const [python, bundle, archive] = await Promise.all([starting, ...downloads.slice(2)]);
  await reach(0.8);
  installBundle(python, bundle);
  python.FS.writeFile(ARCHIVE, archive, { canOwn: true });
  return python;
}

/** The last line of Python's traceback. The console has the rest. */
function causeOf(error) {
  return String(error.message).trim().split("\n").pop();
}

/** Says that the game has met a fault, and offers its replay if Python can still give one. */
function stop(game, speaker, error) {
  console.error(error);
  speaker.suspend();
  let hasReplay = false;
  try {
    status.useLanguage(game.language());
    hasReplay = game.abandon();
  } catch (second) {
    console.error(second);
  }
  status.fail("stopped", causeOf(error));
  if (hasReplay) status.addButton("download_replay", () => game.download_fault_replay());
}

async function start() {
  const python = await loadPython();
  const { WebGame } = python.pyimport("ofrenda.platforms.web.game");
  await reach(0.9);

  const drawing = new Drawing(screen);
  const speaker = new Speaker();
  const tab = new Tab(screen, typing);
  const game = WebGame(drawing, speaker, new Store(), tab);
  let refusal = game.open(ARCHIVE, manifest.pictures);
  await Promise.all([drawing.decoded(), reach(0.95)]);
  refusal ||= game.begin();
  if (refusal) return status.fail("damaged", refusal);

  /** Every call into the running game goes through this. */
  function send(method, ...values) {
    if (status.hasFailed) return undefined;
    try {
      if (method !== "frame") frames.request();
      return game[method](...values);
    } catch (error) {
      return stop(game, speaker, error);
    }
  }

  const frames = new Frames(screen, send);
  drawing.onDecoded = () => send("picture_decoded");
  speaker.onDecoded = () => send("sound_decoded");
  tab.onLeftFullScreen = () => send("left_full_screen");
  listenToKeys(typing, send);
  listenToPointers(screen, send);
  addEventListener("blur", () => send("focus_lost"));
  addEventListener("pagehide", () => send("hidden"));
  document.addEventListener("visibilitychange", () => document.hidden && send("hidden"));
  frames.begin();
  Object.assign(window.ofrenda, { python, game, drawing, speaker }); // for the browser's console, and for tests
  screen.focus();
  return status.hide();
}

function failureOf(error) {
  if (error instanceof DownloadError) return "no_download";
  return error instanceof WebAssembly.CompileError ? "unsupported" : "no_start";
}

start().catch((error) => {
  console.error(error);
  status.fail(failureOf(error), causeOf(error));
});
