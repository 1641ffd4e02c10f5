// The game's clock, its size and its gamepads. It rests while nothing moves.

const DENSEST = 3;

export class Frames {
  #screen;
  #send;
  #isRequested = false;
  #lastTime = null;
  #hadGamepads = false;
  #size = "";

  constructor(screen, send) {
    this.#screen = screen;
    this.#send = send;
  }

  begin() {
    for (const type of ["resize", "gamepadconnected"]) addEventListener(type, () => this.request());
    this.#screen.addEventListener("contextrestored", () => {
      this.#size = "";
      this.request();
    });
    this.#frame(performance.now());
  }

  request() {
    if (this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame((time) => this.#frame(time));
  }

  #frame(time) {
    this.#isRequested = false;
    this.#fit();
    this.#pollGamepads();
    const seconds = Math.max(0, time - (this.#lastTime ?? time)) / 1000;
    const isAnimating = this.#send("frame", seconds);
    this.#lastTime = isAnimating ? time : null;
    if (isAnimating || this.#hadGamepads) this.request();
  }

  /** One pixel of the canvas for each of the device's. */
  #fit() {
    const ratio = Math.min(devicePixelRatio, DENSEST);
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, side));
    const size = `${width} ${height} ${ratio}`;
    if (size === this.#size) return;
    this.#size = size;
    this.#screen.width = Math.round(width * ratio);
    this.#screen.height = Math.round(height * ratio);
    this.#send("resize", width, height, ratio);
  }

  #pollGamepads() {
    const pads = connectedGamepads().map((pad) => [pad.buttons.map((button) => button.pressed), pad.axes]);
    if (pads.length || this.#hadGamepads) this.#send("gamepads", JSON.stringify(pads));
    this.#hadGamepads = pads.length > 0;
  }
}

function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.connected);
  } catch {
    return []; // a page that is framed, or not secure, may be denied them
  }
}
