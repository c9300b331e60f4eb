// OBS 30 and earlier have Chromium 103, which drops color-mix(), :has(), dvh and ranges in media queries. There, each
// style sheet is replaced by one that does without them, so a game that someone adds keeps its colours too.

const MIX = "color-mix(";

/** A call's arguments, and the place after its closing bracket. */
function argumentsAt(css, start) {
  const found = [""];
  let [place, depth] = [start, 0];
  for (; place < css.length && (depth || css[place] !== ")"); place++) {
    depth += { "(": 1, ")": -1 }[css[place]] ?? 0;
    if (css[place] === "," && !depth) found.push("");
    else found[found.length - 1] += css[place];
  }
  return [found.map((each) => each.trim()), place + 1];
}

/** Each mix becomes the colour that there is most of. An overlay is always dark. */
function unmixed(css) {
  const start = css.lastIndexOf(MIX);
  if (start < 0) return css;
  const [[, first, second], end] = argumentsAt(css, start + MIX.length);
  const [, colour, share] = first.match(/^(.*?)(?: ([\d.]+%|calc\(.*\)))?$/s);
  const isFirst = !second.endsWith("var(--dark)") && (!share || Number.parseFloat(share) >= 50);
  return unmixed(css.slice(0, start) + (isFirst ? colour : second.replace(" var(--dark)", "")) + css.slice(end));
}

const plain = (css) =>
  unmixed(css)
    // It would spoil every selector in its list, and not only its own.
    .replaceAll(":not(:has(*))", ":empty")
    .replaceAll(":has(", ":not(*):is(")
    .replace(/(\d)dvh/g, "$1vh")
    .replace(
      /\((width|height) (<|>=) ([\w.]+)\)/g,
      (_, side, sign, size) => `(${sign === "<" ? "max" : "min"}-${side}: ${size})`,
    );

for (const link of document.querySelectorAll("link[rel=stylesheet]")) {
  fetch(link.href).then(async (response) => {
    const css = await response.text();
    const textContent = plain(css);
    if (textContent !== css) link.replaceWith(Object.assign(document.createElement("style"), { textContent }));
  });
}
