// Local storage. Where the player forbids it, even naming `localStorage` throws.

function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export class Store {
  keys() {
    return attempt(() => Object.keys(localStorage), []);
  }

  /** Python takes `undefined` for None, and not `null`. */
  read(key) {
    return attempt(() => localStorage.getItem(key) ?? undefined);
  }

  /** Returns why it failed: "full" or "denied"; or else "". */
  write(key, text) {
    try {
      localStorage.setItem(key, text);
      return "";
    } catch (error) {
      return error.name === "QuotaExceededError" ? "full" : "denied";
    }
  }

  remove(key) {
    attempt(() => localStorage.removeItem(key));
  }
}
