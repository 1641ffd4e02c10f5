// Drawing an SVG at once. A browser decodes one only in the background, which is too late for a picture that the game
// colours and cuts up as it plays. This draws shapes and gradients; for anything more, see `Svg.decode`.
// A game's drawing is only ever read here: none of its elements enters the page.

import { newContext } from "./surface.js";
import { boxOf, matrixOf, numbersIn, outlineOf } from "./svg_geometry.js";
import { paintShape, styleOf } from "./svg_paint.js";

const GROUPS = new Set(["svg", "g", "a", "switch"]);

export class Svg {
  #root;
  #byId = new Map();
  #tree = null;
  #decoded = null;

  constructor(text) {
    this.#root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const box = numbersIn(this.#root.getAttribute("viewBox"));
    this.viewBox = box.length === 4 ? box : [0, 0, 0, 0];
    for (const element of this.#root.querySelectorAll("[id]")) {
      if (!this.#byId.has(element.id)) this.#byId.set(element.id, element);
    }
  }

  /** Has the browser decode it, with its masks, filters, text and bitmaps. From then on, that is what is drawn. */
  async decode() {
    const root = this.#root.cloneNode(true);
    root.setAttribute("width", this.viewBox[2]);
    root.setAttribute("height", this.viewBox[3]);
    root.setAttribute("preserveAspectRatio", "none");
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" }));
    await image.decode();
    this.#decoded = image;
  }

  draw(context, x, y, width, height) {
    if (this.#decoded) {
      context.drawImage(this.#decoded, x, y, width, height);
      return;
    }
    const [left, top, boxWidth, boxHeight] = this.viewBox;
    context.save();
    context.transform(width / boxWidth, 0, 0, height / boxHeight, x, y);
    context.translate(-left, -top);
    this.#tree ??= this.#read(this.#root, {});
    if (this.#tree) this.#paint(context, this.#tree);
    context.restore();
  }

  /** `[x, y, width, height]` of an element with its strokes, leaving out its parents' transforms as Qt does. */
  bounds(id) {
    const element = this.#byId.get(id);
    const node = element && this.#read(element, inheritedBy(element));
    return node ? boundsOf(node, new DOMMatrix()) : undefined;
  }

  /** A node has a `matrix`, an `opacity`, and either `children` or the `outline`, `path` and `style` of a shape. */
  #read(element, inherited) {
    if (element.getAttribute("display") === "none") return null;
    const style = styleOf(element, inherited);
    const node = { matrix: matrixOf(element), opacity: Number(element.getAttribute("opacity") ?? 1) };
    const readAll = (children) => children.map((child) => child && this.#read(child, style)).filter(Boolean);
    if (GROUPS.has(element.localName)) {
      const children = readAll([...element.children]);
      return { ...node, children: element.localName === "switch" ? children.slice(0, 1) : children };
    }
    if (element.localName === "use") {
      const [x, y] = ["x", "y"].map((name) => parseFloat(element.getAttribute(name)) || 0);
      if (x || y) node.matrix = (node.matrix ?? new DOMMatrix()).translate(x, y);
      return { ...node, children: readAll([this.#byId.get(element.href.baseVal.slice(1))]) };
    }
    const outline = style.visibility !== "hidden" && outlineOf(element);
    return outline ? { ...node, outline, path: new Path2D(outline.d), style } : null;
  }

  #paint(context, node) {
    context.save();
    if (node.matrix) {
      const { a, b, c, d, e, f } = node.matrix;
      context.transform(a, b, c, d, e, f);
    }
    context.globalAlpha *= node.opacity;
    if (!node.children) paintShape(context, node, this.#byId);
    else if (node.opacity < 1 && node.children.length > 1) this.#paintAsOne(context, node.children);
    else for (const child of node.children) this.#paint(context, child);
    context.restore();
  }

  /** On a layer of their own, so that they do not show through each other. */
  #paintAsOne(context, children) {
    const matrix = context.getTransform();
    const [x, y, width, height] = boundsOf({ children }, matrix);
    const [left, top] = [x, y].map((edge) => Math.max(0, Math.floor(edge) - 1));
    const right = Math.min(context.canvas.width, Math.ceil(x + width) + 1);
    const bottom = Math.min(context.canvas.height, Math.ceil(y + height) + 1);
    if (!(right > left && bottom > top)) return;
    const layer = newContext(right - left, bottom - top);
    layer.setTransform(new DOMMatrix().translate(-left, -top).multiply(matrix));
    for (const child of children) this.#paint(layer, child);
    context.resetTransform();
    context.drawImage(layer.canvas, left, top);
  }
}

function inheritedBy({ parentElement: parent }) {
  return parent ? styleOf(parent, inheritedBy(parent)) : {};
}

function boundsOf(node, matrix) {
  const corners = cornersOf(node, matrix);
  if (!corners.length) return [0, 0, 0, 0];
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

function cornersOf(node, outer) {
  const matrix = node.matrix ? outer.multiply(node.matrix) : outer;
  if (node.children) return node.children.flatMap((child) => cornersOf(child, matrix));
  const [x, y, width, height] = boxOf(node.outline);
  const rim = (node.style.stroke ?? "none") === "none" ? 0 : parseFloat(node.style["stroke-width"] ?? 1) / 2;
  const [xs, ys] = [
    [x - rim, x + width + rim],
    [y - rim, y + height + rim],
  ];
  return xs.flatMap((x) => ys.map((y) => matrix.transformPoint({ x, y })));
}
