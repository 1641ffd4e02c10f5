// One canvas, with a method for each operation of the display list. All their parameters are numbers: an image or a
// drawing comes as its number, and a text, a style or a list of points as its place in `drawing.values`.

import { fontOf } from "./fonts.js";

const DASHES = { solid: [], dashed: [4, 2], dotted: [1, 2] };
const CAPS = { square: "square", flat: "butt", round: "round" };
const PART_LENGTH = 7;

/** Kept out of the graphics card: these are drawn once, and their pixels are often read. */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}

export class Surface {
  #drawing;
  #isAntialiased = true;
  #saved = [];

  constructor(context, drawing) {
    this.context = context;
    this.#drawing = drawing;
  }

  // State

  save() {
    this.#saved.push(this.#isAntialiased);
    this.context.save();
  }

  restore() {
    this.#isAntialiased = this.#saved.pop();
    this.context.restore();
  }

  translate(dx, dy) {
    this.context.translate(dx, dy);
  }

  rotate(radians) {
    this.context.rotate(radians);
  }

  scale(factor) {
    this.context.scale(factor, factor);
  }

  usePixels() {
    this.context.resetTransform();
  }

  clip(x, y, width, height) {
    this.context.beginPath();
    this.context.rect(...this.#onWholePixels(x, y, width, height));
    this.context.clip();
  }

  setOpacity(opacity) {
    this.context.globalAlpha = Math.min(Math.max(opacity, 0), 1);
  }

  setAntialiasing(isOn) {
    this.#isAntialiased = Boolean(isOn);
  }

  /** A canvas always smooths edges, which would leave seams between rectangles that touch. */
  #onWholePixels(x, y, width, height) {
    const { a: zoom, b: turn, e: dx, f: dy } = this.context.getTransform();
    if (turn || !zoom) return [x, y, width, height];
    const snap = (place, offset) => (Math.round(place * zoom + offset) - offset) / zoom;
    const [left, top] = [snap(x, dx), snap(y, dy)];
    return [left, top, snap(x + width, dx) - left, snap(y + height, dy) - top];
  }

  // Shapes

  rect(x, y, width, height, radius, fill, stroke) {
    this.context.beginPath();
    if (radius > 0) this.context.roundRect(x, y, width, height, radius);
    else if (this.#isAntialiased) this.context.rect(x, y, width, height);
    else this.context.rect(...this.#onWholePixels(x, y, width, height));
    this.#fill(fill);
    this.#stroke(stroke);
  }

  ellipse(x, y, width, height, fill, stroke) {
    this.context.beginPath();
    this.context.ellipse(x + width / 2, y + height / 2, Math.abs(width) / 2, Math.abs(height) / 2, 0, 0, 2 * Math.PI);
    this.#fill(fill);
    this.#stroke(stroke);
  }

  polygon(corners, fill, stroke) {
    this.#trace(corners);
    this.context.closePath();
    this.#fill(fill, "evenodd");
    this.#stroke(stroke);
  }

  polyline(points, stroke) {
    this.#trace(points);
    this.#stroke(stroke);
  }

  lines(ends, stroke) {
    this.context.beginPath();
    this.#drawing.values[ends].forEach(([x, y], index) => this.context[index % 2 ? "lineTo" : "moveTo"](x, y));
    this.#stroke(stroke);
  }

  text(text, x, y, size, isBold, color, outline) {
    const { context } = this;
    const { values } = this.#drawing;
    context.font = fontOf(size, isBold);
    if (this.#useStroke(outline)) context.strokeText(values[text], x, y);
    context.fillStyle = values[color];
    context.fillText(values[text], x, y);
  }

  #trace(points) {
    this.context.beginPath();
    for (const [x, y] of this.#drawing.values[points]) this.context.lineTo(x, y);
  }

  #fill(fill, rule = "nonzero") {
    const value = this.#drawing.values[fill];
    if (!value) return;
    this.context.fillStyle = typeof value === "string" ? value : this.#gradient(...value);
    this.context.fill(rule);
  }

  /** A linear one has two points; a radial one has a centre and a radius. */
  #gradient(start, end, stops) {
    const gradient = Array.isArray(end)
      ? this.context.createLinearGradient(...start, ...end)
      : this.context.createRadialGradient(...start, 0, ...start, Math.max(end, 0));
    for (const [place, color] of stops) gradient.addColorStop(Math.min(Math.max(place, 0), 1), color);
    return gradient;
  }

  #stroke(stroke) {
    if (this.#useStroke(stroke)) this.context.stroke();
  }

  #useStroke(stroke) {
    if (!this.#drawing.values[stroke]) return false;
    const { context } = this;
    const [color, width, dash, cap, scales] = this.#drawing.values[stroke];
    context.strokeStyle = color;
    context.lineWidth = scales && width ? width : (width || 1) / this.#zoom();
    context.lineCap = CAPS[cap];
    context.lineJoin = "round";
    context.setLineDash(DASHES[dash].map((length) => length * context.lineWidth));
    return true;
  }

  #zoom() {
    const { a, b } = this.context.getTransform();
    return Math.hypot(a, b);
  }

  // Images

  #canvasOf(image) {
    return this.#drawing.surfaces.get(image).context.canvas;
  }

  blit(image, x, y) {
    this.context.drawImage(this.#canvasOf(image), x, y);
  }

  /** Not in the list: `parts` holds the rows that `Canvas.blit_many` describes. */
  blitMany(atlas, parts) {
    const { context } = this;
    const [source, opacity] = [this.#canvasOf(atlas), context.globalAlpha];
    for (let at = 0; at < parts.length; at += PART_LENGTH) {
      const [x, y, left, top, width, height, alpha] = parts.subarray(at, at + PART_LENGTH);
      this.setOpacity(opacity * alpha);
      context.drawImage(source, left, top, width, height, Math.round(x), Math.round(y), width, height);
    }
    context.globalAlpha = opacity;
  }

  image(image, left, top, sourceWidth, sourceHeight, x, y, width, height, isSmooth) {
    this.context.imageSmoothingEnabled = Boolean(isSmooth);
    this.context.drawImage(this.#canvasOf(image), left, top, sourceWidth, sourceHeight, x, y, width, height);
  }

  /** Stretches `image` over all of this one, averaging its pixels if it shrinks much. */
  resample(image, isSmooth) {
    const [source, { width, height }] = [this.#canvasOf(image), this.context.canvas];
    this.context.imageSmoothingEnabled = Boolean(isSmooth);
    this.context.imageSmoothingQuality = width < source.width / 2 ? "high" : "low";
    this.context.drawImage(source, 0, 0, width, height);
  }

  tiled(image, x, y, width, height, cornerX, cornerY, isSmooth) {
    const pattern = this.context.createPattern(this.#canvasOf(image), "repeat");
    pattern.setTransform({ e: cornerX, f: cornerY });
    this.context.imageSmoothingEnabled = Boolean(isSmooth);
    this.context.fillStyle = pattern;
    this.context.fillRect(x, y, width, height);
  }

  svg(svg, x, y, width, height) {
    this.#drawing.svgs.get(svg).draw(this.context, x, y, width, height);
  }
}
