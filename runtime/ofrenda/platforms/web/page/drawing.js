// The images and drawings that Python knows by number, and the running of its display list.

import { addTypeface, fontOf } from "./fonts.js";
import { fromPremultiplied, toPremultiplied } from "./pixels.js";
import { copyOf, withBuffer } from "./python.js";
import { Surface, newContext } from "./surface.js";
import { Svg } from "./svg.js";

const SCREEN = 0;

export class Drawing {
  onDecoded = () => {};
  surfaces = new Map();
  svgs = new Map();
  /** The texts, styles and points to which the running list refers. */
  values = [];
  #operations = [];
  #decoding = [];
  #measurer = newContext(1, 1);

  constructor(screen) {
    this.surfaces.set(SCREEN, new Surface(screen.getContext("2d", { alpha: false }), this));
  }

  // The display list

  /** `names` are those of `Op`. Each takes as many numbers from the list as its method has parameters. */
  define(names) {
    this.#operations = JSON.parse(names).map((name) => {
      const isOwn = !(name in Surface.prototype);
      return { method: isOwn ? this[name] : Surface.prototype[name], isOwn };
    });
  }

  run(list, values) {
    this.values = JSON.parse(values);
    withBuffer(list, "f64", (numbers) => {
      for (let at = 0; at < numbers.length; ) {
        const { method, isOwn } = this.#operations[numbers[at++]];
        const target = isOwn ? this : this.surfaces.get(numbers[at++]);
        method.apply(target, numbers.subarray(at, at + method.length));
        at += method.length;
      }
    });
  }

  create(image, width, height, background) {
    const context = newContext(width, height);
    if (this.values[background]) {
      context.fillStyle = this.values[background];
      context.fillRect(0, 0, width, height);
    }
    this.surfaces.set(image, new Surface(context, this));
  }

  free(image) {
    const surface = this.surfaces.get(image);
    if (surface) surface.context.canvas.width = 0; // Safari limits the memory of canvases, and collects them late
    this.surfaces.delete(image);
  }

  freeSvg(svg) {
    this.svgs.delete(svg);
  }

  // Images

  has(image) {
    return this.surfaces.has(image);
  }

  blitMany(image, atlas, parts) {
    withBuffer(parts, "f64", (numbers) => this.surfaces.get(image).blitMany(atlas, numbers));
  }

  readPixels(image, pixels) {
    const { context } = this.surfaces.get(image);
    const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    withBuffer(pixels, "i32", (target) => toPremultiplied(new Int32Array(data.buffer), target));
  }

  writePixels(image, pixels) {
    const { context } = this.surfaces.get(image);
    const imageData = context.createImageData(context.canvas.width, context.canvas.height);
    withBuffer(pixels, "i32", (source) => fromPremultiplied(source, new Int32Array(imageData.data.buffer)));
    context.putImageData(imageData, 0, 0);
  }

  decodePng(image, data) {
    const blob = new Blob([copyOf(data)], { type: "image/png" });
    const decoding = createImageBitmap(blob, { colorSpaceConversion: "none" }).then((bitmap) => {
      const context = newContext(bitmap.width, bitmap.height);
      context.drawImage(bitmap, 0, 0);
      bitmap.close();
      this.surfaces.set(image, new Surface(context, this));
    });
    this.#decoding.push(decoding);
  }

  /** Settles once every picture and font that has been begun is decoded, or has failed to be. */
  decoded() {
    return Promise.allSettled(this.#decoding.splice(0));
  }

  // Drawings

  loadSvg(number, text, needsBrowser) {
    const svg = new Svg(text);
    this.svgs.set(number, svg);
    if (needsBrowser) this.#decoding.push(svg.decode().then(() => this.onDecoded(), console.warn));
    return svg.viewBox;
  }

  svgBounds(number, id) {
    return this.svgs.get(number).bounds(id);
  }

  // Text

  addTypeface(data, regularWeight, boldWeight) {
    this.#decoding.push(addTypeface(data, regularWeight, boldWeight));
  }

  textWidth(text, size, isBold) {
    this.#measurer.font = fontOf(size, isBold);
    return this.#measurer.measureText(text).width;
  }

  fontMetrics(size, isBold) {
    this.#measurer.font = fontOf(size, isBold);
    const metrics = this.#measurer.measureText("");
    return [metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent];
  }
}
