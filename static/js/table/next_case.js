// A console offers to start the case that the GM came to run, or else the only one that is waiting.
//
//   data-waiting  on an option: its case has yet to start, and no other is running
import { on } from "../site.js";

/** From the library's "Run it at the table". */
export const cameToRun = new URLSearchParams(location.search).get("run");
if (cameToRun) history.replaceState(history.state, "", location.pathname);

// Once each, so that "None" can be chosen.
const offered = new WeakSet();

function offer() {
  for (const menu of document.querySelectorAll(".from-library select[name=case]")) {
    const waiting = [...menu.querySelectorAll("[data-waiting]")];
    const next = waiting.length === 1 ? waiting[0] : waiting.find(({ value }) => value === cameToRun);
    if (!next || menu.value || offered.has(menu)) continue;
    offered.add(menu);
    next.selected = true;
    menu.dispatchEvent(new Event("input", { bubbles: true })); // So that a redrawn console keeps it.
  }
}

on("htmx:afterSettle", ".from-library", offer);
offer();
