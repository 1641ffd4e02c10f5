// Between a canvas's pixels, which are straight 0xAABBGGRR, and Python's, which are premultiplied 0xAARRGGBB.
// The arrays are signed, which keeps the arithmetic in integers. Most pixels are opaque or clear.

export function toPremultiplied(source, target) {
  for (let index = 0; index < source.length; index++) {
    const pixel = source[index];
    const alpha = pixel >>> 24;
    target[index] = alpha === 0 ? 0 : swapped(alpha === 255 ? pixel : multiplied(pixel, alpha, 255));
  }
}

export function fromPremultiplied(source, target) {
  for (let index = 0; index < source.length; index++) {
    const pixel = source[index];
    const alpha = pixel >>> 24;
    target[index] = alpha === 0 ? 0 : swapped(alpha === 255 ? pixel : multiplied(pixel, 255, alpha));
  }
}

/** With red and blue exchanged. */
function swapped(pixel) {
  return (pixel & ~0xff00ff) | ((pixel & 0xff) << 16) | ((pixel >> 16) & 0xff);
}

/** With its three colours multiplied by a fraction. */
function multiplied(pixel, numerator, denominator) {
  let result = pixel & ~0xffffff;
  for (let shift = 0; shift < 24; shift += 8) {
    result |= Math.min(255, Math.round((((pixel >> shift) & 0xff) * numerator) / denominator)) << shift;
  }
  return result;
}
