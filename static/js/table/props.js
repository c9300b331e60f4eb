// The drawer, which shows the running case, what is on the table, or one prop. It is not modal, so the X-card stays in reach.
//
//   data-drawer     on a button: what to show, as a path from the shelf's
//   data-prop       on a link: the prop to show, in place of following it
//   data-speaks-as  on a button: the name for the composer to speak in
import { ask } from "../library/asking.js";
import "../library/completion.js";
import { resolveAgain } from "../library/said.js";
import { morph } from "../morph.js";
import { on } from "../site.js";
import { localiseTimes } from "../times.js";
import { isBeside } from "./back.js";
import { speakAs } from "./composer.js";
import { clearRefusals, showRefusal } from "./controls.js";
import { cameToRun } from "./next_case.js";

const RETRY_MS = 2000;
const OF_THE_LIBRARY = /^(prop\.(give|complete)|note\.|undo$)/;

const drawer = document.getElementById("drawer");
let showing = null;
let openings = 0;
let changes = 0;

async function open(opener, path, { unasked } = {}) {
  const [mine, changesBefore] = [++openings, changes];
  clearRefusals();
  opener.ariaBusy = "true";
  const page = await ask(drawer.dataset.shelf + path);
  opener.ariaBusy = null;
  if (mine !== openings) return;
  if (!page) return showRefusal(opener, "That can't be opened: the server can't be reached. Try again.");
  // The same view is brought up to date, so that what was being typed in it is still there.
  if (path === showing) morph(drawer, page.text);
  else drawer.innerHTML = page.text;
  showing = path;
  htmx.process(drawer);
  localiseTimes(drawer);
  if (unasked) drawer.open = true;
  else {
    if (!drawer.open) drawer.show();
    drawer.focus();
  }
  if (changes !== changesBefore) redraw();
}

async function redraw() {
  const [path, mine] = [showing, ++changes];
  if (!drawer.open) return;
  const page = await ask(drawer.dataset.shelf + path);
  if (mine !== changes || path !== showing) return;
  if (!page) return setTimeout(redraw, RETRY_MS);
  morph(drawer, page.text);
  localiseTimes(drawer);
}

export const openProp = (prop) => open(drawer, `${prop}/`);

/** Something that this seat can see has changed. */
export function refreshDrawer() {
  resolveAgain();
  redraw();
}

// Who holds an item, and what the game offers, are not in the line of props. The log tells of those.
let acted = false;
on("click", "#drawer [data-command]", () => {
  acted = true;
});
new MutationObserver((records) => {
  const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
  if (acted || added.some((entry) => OF_THE_LIBRARY.test(entry.dataset?.kind))) redraw();
  acted = false;
  const started = added.some((entry) => entry.matches?.('.fresh[data-kind="case.start"]'));
  if (started && document.body.dataset.role === "gm" && !drawer.open) openBeside();
}).observe(document.getElementById("entries"), { childList: true });

// Where there is room for it beside the game, the running case is open from the start.
const openBeside = () => isBeside(drawer) && open(drawer, "", { unasked: true });
if (cameToRun) open(drawer, "");
else if ("startsOpen" in drawer.dataset) openBeside();

on("click", "[data-drawer]", (button) => open(button, button.dataset.drawer));

on("click", "a[data-prop]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(link, `${link.dataset.prop}/`);
});

on("click", "[data-speaks-as]", (button) => speakAs(button.dataset.speaksAs));
on("keydown", "#drawer", (_, event) => event.key === "Escape" && !event.isComposing && drawer.close());
on("click", "[data-shows]", () => drawer.close());
