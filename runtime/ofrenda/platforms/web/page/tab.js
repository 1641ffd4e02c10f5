// The document round the game: its title, full screen, typing and downloads.

import { copyOf } from "./python.js";

const WARNING_MS = 12_000;
const DOWNLOAD_MS = 60_000;

export class Tab {
  onLeftFullScreen = () => {};
  #screen;
  #typing;
  #wantsFullScreen = false;
  #isTyping = false;

  constructor(screen, typing) {
    this.#screen = screen;
    this.#typing = typing;
    // A browser grants full screen, and shows a phone's keyboard, only just after the player has done something.
    addEventListener("keydown", () => this.#applyFullScreen());
    screen.addEventListener("click", () => {
      this.#applyFullScreen();
      this.setTyping(this.#isTyping);
    });
    document.addEventListener("fullscreenchange", () => {
      if (this.#wantsFullScreen && !document.fullscreenElement) this.onLeftFullScreen();
    });
  }

  isHandheld() {
    return matchMedia("(pointer: coarse)").matches;
  }

  /** An iPad with a keyboard is one too. */
  isMac() {
    return /^(Mac|iP)/.test(navigator.platform);
  }

  setTitle(title) {
    document.title = title;
  }

  hasFullScreen() {
    return Boolean(document.fullscreenEnabled);
  }

  isFullScreen() {
    return Boolean(document.fullscreenElement);
  }

  setFullScreen(isOn) {
    this.#wantsFullScreen = isOn;
    this.#applyFullScreen();
  }

  async #applyFullScreen() {
    if (this.#wantsFullScreen === this.isFullScreen() || !this.hasFullScreen()) return;
    try {
      if (!this.#wantsFullScreen) {
        await document.exitFullscreen();
      } else if (navigator.userActivation?.isActive ?? true) {
        await document.documentElement.requestFullscreen();
        await navigator.keyboard?.lock(["Escape", "KeyW"]);
      }
    } catch {
      // It is asked for again at the player's next tap or key.
    }
  }

  setCursor(cursor) {
    this.#screen.style.cursor = cursor;
  }

  setTyping(isOn) {
    this.#isTyping = isOn;
    (isOn ? this.#typing : this.#screen).focus();
  }

  copy(text) {
    navigator.clipboard?.writeText(text).catch(console.warn);
  }

  download(name, data) {
    const href = URL.createObjectURL(new Blob([copyOf(data)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }

  warn(text) {
    const warning = document.getElementById("warning");
    const hide = () => (warning.hidden = true);
    Object.assign(warning, { textContent: text, hidden: false, onclick: hide });
    setTimeout(hide, WARNING_MS);
  }
}
