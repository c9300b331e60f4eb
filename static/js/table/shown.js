// "Show everyone": the prop opens in front of the stage. It is not modal, so the X-card and the log stay in reach.
import { ask } from "../library/asking.js";
import { morph } from "../morph.js";
import { seat } from "./seat.js";

const shown = document.getElementById("shown");
const shelf = document.getElementById("drawer").dataset.shelf;
let showing = null;

/** The server sends nothing of a prop that is no longer out. */
async function look(prop, { open }) {
  showing = prop;
  const page = await ask(`${shelf}${prop}/?shown`);
  if (!page || showing !== prop) return;
  if (!page.text || document.querySelector("#pause p")) return shown.close();
  morph(shown, page.text);
  // Unlike show(), this leaves the keyboard with whoever is typing.
  if (open) shown.open = true;
}

export function showWhatIsHeldUp(arrivals) {
  const entries = arrivals.map(({ id }) => document.getElementById(`entry-${id}`));
  const entry = entries.findLast((each) => each?.dataset.kind === "prop.show");
  if (entry && entry.dataset.from !== seat) look(entry.querySelector("[data-shown]").dataset.shown, { open: true });
}

export const refreshShown = () => shown.open && look(showing, { open: false });

document.addEventListener("keydown", ({ key }) => key === "Escape" && shown.close());
