// The game's typefaces. A letter comes from the first that has it, or else from the system's.

import { copyOf } from "./python.js";

const families = [];
const weights = { regular: 400, bold: 700 };

/** Settles once the font can be used, or has failed to load. */
export function addTypeface(data, regularWeight, boldWeight) {
  const family = `game${families.length}`;
  families.push(family);
  const face = new FontFace(family, copyOf(data), { weight: "1 1000" });
  Object.assign(weights, { regular: regularWeight, bold: boldWeight });
  document.fonts.add(face);
  return face.load();
}

export function fontOf(size, isBold) {
  return `${isBold ? weights.bold : weights.regular} ${size}px ${[...families, "system-ui", "sans-serif"].join(",")}`;
}
