// The mouse, pens and fingers.

const PHASES = { pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "cancel" };
const [LEFT, RIGHT] = [0, 2];
/** By a wheel's unit: a pixel, a line, a page. */
const WHEEL_PIXELS = [0.5, 20, 400];

export function listenToPointers(screen, send) {
  function onPointer(event) {
    const finger = event.pointerType === "mouse" ? undefined : event.pointerId;
    let phase = PHASES[event.type];
    // While one of a mouse's buttons is down, another's coming and going is reported as a move.
    if (phase === "move" && event.button === LEFT) phase = event.buttons & 1 ? "down" : "up";
    if (phase === "move" && event.button === RIGHT && event.buttons & 2) phase = "down";
    const isSecondary = phase === "down" && event.button === RIGHT;
    if ((phase === "down" || phase === "up") && event.button !== LEFT && !isSecondary) return;
    if (phase === "down") screen.setPointerCapture(event.pointerId);
    send("pointer", phase, event.clientX, event.clientY, finger, isSecondary);
  }

  function onWheel(event) {
    if (event.ctrlKey) return; // the browser's zoom
    event.preventDefault();
    send("wheel", event.deltaY * WHEEL_PIXELS[event.deltaMode]);
  }

  for (const type of Object.keys(PHASES)) screen.addEventListener(type, onPointer);
  screen.addEventListener("wheel", onWheel, { passive: false });
  screen.addEventListener("contextmenu", (event) => event.preventDefault());
}
