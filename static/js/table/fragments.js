// A frame brings a panel whole, or only those of its fragments that have changed.
import { morph } from "../morph.js";

/** False if the page has lost one of the fragments, and so must be sent the whole panel. */
export function updatePanel(panel, { html, parts = {}, digest }) {
  if (html !== undefined) morph(panel, html);
  for (const [key, part] of Object.entries(parts)) {
    const old = panel.querySelector(`[data-part="${key}"]`);
    if (!old) {
      panel.dataset.panel = "";
      return false;
    }
    // Parsed in its place, because it may be a table's row or a part of a drawing.
    const place = document.createRange();
    place.selectNode(old);
    morph(old, place.createContextualFragment(part).firstElementChild, "outerHTML");
  }
  panel.dataset.panel = digest;
  return true;
}
