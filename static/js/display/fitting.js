// Nobody can scroll a TV, so any game's centrepiece is drawn as large as will fit, for two characters or for twenty.

const LARGEST = 1.4;
const SMALLEST = 0.3;
const STEP = 0.95;
const NARROWEST_REM = 22;

const byId = (id) => document.getElementById(id);
const [view, scenery, clocks, box, stage, heldUp] = ["view", "scenery", "clocks", "fitted", "stage", "held_up"].map(
  byId,
);
const isAScreenful = matchMedia("(min-width: 50rem)");

/** Tries each scale in turn: a smaller one also lays things out wider, and perhaps in more columns. */
function shrink(element, largest, overflows) {
  for (let scale = largest; ; scale *= STEP) {
    element.style.setProperty("--fit", scale);
    if (scale <= SMALLEST || !overflows(scale)) return scale;
  }
}

export function fit() {
  box.style.removeProperty("height");
  box.style.removeProperty("--fit");
  if (!isAScreenful.matches || !view.offsetHeight) return;
  box.style.height = "0";
  const room = scenery.offsetHeight - Number.parseFloat(getComputedStyle(scenery).minHeight);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const largest = Math.min(LARGEST, box.offsetWidth / (NARROWEST_REM * rem));
  const scale = shrink(box, largest, (each) => stage.offsetHeight * each > room);
  box.style.height = `${Math.min(room, stage.offsetHeight * scale)}px`;
  const words = heldUp.querySelector(".markdown");
  const share = heldUp.querySelector("img") ? 0.35 : 0.75;
  if (words) shrink(heldUp, 1.2, () => words.offsetHeight > share * heldUp.offsetHeight);
}

// Resizing what is being observed must wait for the next frame.
const refit = new ResizeObserver(() => requestAnimationFrame(fit));
for (const each of [view, stage, clocks]) refit.observe(each);
fit();
