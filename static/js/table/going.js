// Taking the reader to something on the page, whichever tab it is on, and knowing whether it is in sight.
import { isShown, on } from "../site.js";

/** In pixels. Of anything taller, a phone shows only a part. */
const TALL = 200;
const entryPage = document.querySelector("#entry-menu [data-link]").dataset.link;

export const entryOf = (id) => document.getElementById(`entry-${id}`);

/** A wide screen has no tabs. */
export const isOnTab = (name) =>
  !isShown(document.querySelector(".tabs")) || document.getElementById("panes").dataset.tab === name;

export function showTab(name) {
  if (isShown(document.querySelector(".tabs"))) document.querySelector(`[data-shows="${name}"]`)?.click();
}

/** Not scrolled away, and with nothing in front of it. */
export function isInSight(element) {
  const { left, width, top, height } = element.getBoundingClientRect();
  const heights = [0.1, 0.5, 0.9].map((part) => top + part * height);
  const showing = heights.filter((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  return showing.length >= (height > TALL ? 1 : 2);
}

export function pointOut(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.scrollIntoView({ block: element.offsetHeight > TALL ? "start" : "center" });
  // On the thing, and not on one of its buttons, which Enter would then press.
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.classList.add("pointed-out");
  setTimeout(() => element.classList.remove("pointed-out"), 2000);
}

/** One from too far back is shown on a page of its own. */
export function goToEntry(id) {
  const entry = entryOf(id);
  if (!entry) return location.assign(entryPage.replaceAll("ENTRY", id));
  showTab("log");
  // The log settles at its end when its size changes, so that comes first.
  requestAnimationFrame(() => requestAnimationFrame(() => pointOut(entry)));
}

on("click", "#log a[data-quotes]", (quote, event) => {
  event.preventDefault();
  goToEntry(quote.dataset.quotes);
});
