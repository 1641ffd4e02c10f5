// The fills and strokes of an SVG's shapes. Python has already turned its style sheets into plain attributes.

import { boxOf, matrixOf, numbersIn } from "./svg_geometry.js";

const INHERITED = /^(fill|stroke|visibility$)/;

export function styleOf(element, inherited) {
  const style = { ...inherited };
  for (const name of element.getAttributeNames()) {
    if (INHERITED.test(name) && element.getAttribute(name) !== "inherit") style[name] = element.getAttribute(name);
  }
  return style;
}

export function paintShape(context, shape, byId) {
  const { fill = "black", stroke = "none" } = shape.style;
  const opacity = context.globalAlpha;
  if (fill !== "none") {
    context.globalAlpha = opacity * Number(shape.style["fill-opacity"] ?? 1);
    fillShape(context, shape, paintOf(context, fill, shape, byId));
  }
  if (stroke !== "none") {
    context.globalAlpha = opacity * Number(shape.style["stroke-opacity"] ?? 1);
    strokeShape(context, shape, paintOf(context, stroke, shape, byId, { isFlattened: true }));
  }
}

/** A gradient has a space of its own, so the canvas is put in that, and the shape is taken out of it again. */
function fillShape(context, { path, style }, { paint, space }) {
  const rule = style["fill-rule"] === "evenodd" ? "evenodd" : "nonzero";
  context.fillStyle = paint;
  if (!space) {
    context.fill(path, rule);
    return;
  }
  const inSpace = new Path2D();
  inSpace.addPath(path, space.inverse());
  context.save();
  context.transform(space.a, space.b, space.c, space.d, space.e, space.f);
  context.fill(inSpace, rule);
  context.restore();
}

function strokeShape(context, { path, style }, { paint }) {
  const width = parseFloat(style["stroke-width"] ?? 1);
  if (!(width > 0)) return;
  context.strokeStyle = paint;
  context.lineWidth = width;
  context.lineCap = style["stroke-linecap"] ?? "butt";
  context.lineJoin = style["stroke-linejoin"] ?? "miter";
  context.miterLimit = Number(style["stroke-miterlimit"] ?? 4);
  context.lineDashOffset = parseFloat(style["stroke-dashoffset"] ?? 0);
  context.setLineDash(numbersIn(style["stroke-dasharray"]));
  context.stroke(path);
}

/** A stroke would be stretched with its gradient's space, so there the gradient's points are moved instead. */
function paintOf(context, value, shape, byId, { isFlattened = false } = {}) {
  const link = /^url\(#(.*?)\)/.exec(value);
  if (!link) return { paint: value };
  const element = byId.get(link[1]);
  if (!element?.localName.endsWith("Gradient")) return { paint: "transparent" };
  const space = spaceOf(element, shape);
  const paint = gradientOf(context, element, isFlattened ? space : new DOMMatrix());
  return { paint, space };
}

function spaceOf(gradient, shape) {
  const own = matrixOf(gradient, "gradientTransform") ?? new DOMMatrix();
  if (gradient.getAttribute("gradientUnits") === "userSpaceOnUse") return own;
  const [x, y, width, height] = boxOf(shape.outline);
  return new DOMMatrix([width, 0, 0, height, x, y]).multiply(own);
}

function gradientOf(context, element, matrix) {
  const read = (name, usual) => shareOf(element.getAttribute(name), usual);
  const point = (x, y) => {
    const moved = matrix.transformPoint({ x, y });
    return [moved.x, moved.y];
  };
  let gradient;
  if (element.localName === "linearGradient") {
    const [start, end] = [point(read("x1", 0), read("y1", 0)), point(read("x2", 1), read("y2", 0))];
    gradient = context.createLinearGradient(...start, ...end);
  } else {
    const [x, y] = [read("cx", 0.5), read("cy", 0.5)];
    const radius = Math.max(0, read("r", 0.5)) * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    gradient = context.createRadialGradient(...point(read("fx", x), read("fy", y)), 0, ...point(x, y), radius);
  }
  let offset = 0;
  for (const stop of element.querySelectorAll("stop")) {
    offset = Math.min(Math.max(offset, shareOf(stop.getAttribute("offset"), 0)), 1);
    gradient.addColorStop(offset, colorOf(context, stop));
  }
  return gradient;
}

function shareOf(text, usual) {
  const number = parseFloat(text);
  if (!Number.isFinite(number)) return usual;
  return text.endsWith("%") ? number / 100 : number;
}

/** The canvas spells any opaque colour as `#rrggbb`, and ignores one that it cannot read. */
function colorOf(context, stop) {
  context.fillStyle = "black";
  context.fillStyle = stop.getAttribute("stop-color");
  const opacity = Math.min(Math.max(shareOf(stop.getAttribute("stop-opacity"), 1), 0), 1);
  const alpha = Math.round(255 * opacity).toString(16);
  return context.fillStyle.startsWith("#") ? context.fillStyle + alpha.padStart(2, "0") : context.fillStyle;
}
