// Draws an SVG as the game does, and as the browser does. Gives the share of the pixels that plainly differ.
async (text) => {
  const { Svg } = await import(`./${window.ofrenda.status.manifest.engine}/svg.js`);
  const svg = new Svg(text);
  const [width, height] = svg.viewBox.slice(2).map((side) => Math.ceil((side * 400) / Math.max(...svg.viewBox)));
  const pixels = () => {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.fillStyle = "gray";
    context.fillRect(0, 0, width, height);
    svg.draw(context, 0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  };
  const ours = pixels();
  await svg.decode();
  const theirs = pixels();
  let differing = 0;
  for (let at = 0; at < ours.length; at += 4) {
    differing += [0, 1, 2].some((channel) => Math.abs(ours[at + channel] - theirs[at + channel]) > 48);
  }
  return differing / (width * height);
};
