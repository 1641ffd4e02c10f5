// The outlines, boxes and transforms of an SVG's elements.

const SVG = "http://www.w3.org/2000/svg";

export function numbersIn(text) {
  return (text?.match(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map(Number);
}

export function matrixOf(element, name = "transform") {
  const matrix = element.hasAttribute(name) && element[name]?.baseVal.consolidate()?.matrix;
  return matrix ? DOMMatrix.fromMatrix(matrix) : null;
}

/** A shape as path data `d`, with its `box` if that is plain to see. Null for what is not a shape. */
export function outlineOf(element) {
  const lengths = (...names) => names.map((name) => parseFloat(element.getAttribute(name)) || 0);
  switch (element.localName) {
    case "path":
      return { d: element.getAttribute("d") ?? "" };
    case "rect":
      return rectangle(...lengths("x", "y", "width", "height", "rx", "ry"));
    case "circle":
      return ellipse(...lengths("cx", "cy", "r", "r"));
    case "ellipse":
      return ellipse(...lengths("cx", "cy", "rx", "ry"));
    case "line":
      return { d: `M${lengths("x1", "y1", "x2", "y2")}` };
    case "polyline":
      return { d: `M${numbersIn(element.getAttribute("points"))}` };
    case "polygon":
      return { d: `M${numbersIn(element.getAttribute("points"))}Z` };
    default:
      return null;
  }
}

function ellipse(x, y, rx, ry) {
  if (rx <= 0 || ry <= 0) return null;
  const half = `A${rx} ${ry} 0 0 1`;
  return { d: `M${x + rx} ${y}${half} ${x - rx} ${y}${half} ${x + rx} ${y}Z`, box: [x - rx, y - ry, 2 * rx, 2 * ry] };
}

function rectangle(x, y, width, height, across, down) {
  if (width <= 0 || height <= 0) return null;
  const box = [x, y, width, height];
  const [rx, ry] = [Math.min(across || down, width / 2), Math.min(down || across, height / 2)];
  if (!rx) return { d: `M${x} ${y}h${width}v${height}h${-width}Z`, box };
  const corner = (dx, dy) => `a${rx} ${ry} 0 0 1 ${dx} ${dy}`;
  const right = `H${x + width - rx}${corner(rx, ry)}V${y + height - ry}${corner(-rx, ry)}`;
  const left = `H${x + rx}${corner(-rx, -ry)}V${y + ry}${corner(rx, -ry)}`;
  return { d: `M${x + rx} ${y}${right}${left}Z`, box };
}

let ruler = null;

/** `[x, y, width, height]`. Only an element of the page can measure a path. */
export function boxOf(outline) {
  if (!outline.box) {
    if (!ruler) {
      const holder = document.body.appendChild(document.createElementNS(SVG, "svg"));
      holder.style.cssText = "position: fixed; width: 0; height: 0; visibility: hidden";
      ruler = holder.appendChild(document.createElementNS(SVG, "path"));
    }
    ruler.setAttribute("d", outline.d);
    const { x, y, width, height } = ruler.getBBox();
    outline.box = [x, y, width, height];
  }
  return outline.box;
}
