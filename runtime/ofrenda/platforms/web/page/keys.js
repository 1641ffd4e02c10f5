// The keyboard, with its keys named as the settings name them.

const NAMES = {
  " ": "Space",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  Enter: "Return",
  Escape: "Esc",
  Delete: "Del",
  Insert: "Ins",
  PageUp: "PgUp",
  PageDown: "PgDown",
  Dead: "",
  Process: "",
  Unidentified: "",
};
const MODIFIERS = ["ctrl", "shift", "alt", "meta"];
const BROWSERS_OWN = /^F(1|[3-9]|10|12)$/;

function nameOf({ key = "" }) {
  return NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

export function listenToKeys(typing, send) {
  // By the place of each: Shift may change a key's name while it is down.
  const held = new Map();
  let isControlPlayed = false;

  function onKey(event) {
    const isDown = event.type === "keydown";
    const name = held.get(event.code) ?? nameOf(event);
    if (isDown) held.set(event.code, name);
    else held.delete(event.code);
    if (!name || event.isComposing || event.target instanceof HTMLButtonElement) return;

    const modifiers = MODIFIERS.filter((modifier) => event[`${modifier}Key`]);
    const isClaimed = send("key", name, isDown, modifiers, event.repeat);
    if (name === "Control") isControlPlayed = isDown && isClaimed;
    const isShortcut = BROWSERS_OWN.test(name) || modifiers.some((modifier) => modifier !== "shift");
    const isTyped = event.target === typing && name !== "Tab";
    if (isClaimed !== undefined && !isTyped && (isClaimed || !isShortcut)) event.preventDefault();
  }

  function onTyped(event) {
    if (event.isComposing || !typing.value) return;
    send("text", typing.value);
    typing.value = "";
  }

  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => {
    held.clear();
    isControlPlayed = false;
  });
  // Ctrl casts a spell and W walks up, and no page can keep the two together from closing it. So it asks first.
  addEventListener("beforeunload", (event) => isControlPlayed && event.preventDefault());
  typing.addEventListener("input", onTyped);
  typing.addEventListener("compositionend", onTyped);
}
