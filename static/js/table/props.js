// The drawer, which shows all props, one prop, or the GM's editor. It is not modal, so the X-card stays in reach.
//
//   data-drawer  on a button: what to show, as a path from the shelf's
import { morph } from "../morph.js";
import { csrfToken, on } from "../site.js";
import { clearRefusals, showRefusal } from "./controls.js";
import * as drafts from "./prop_drafts.js";
import { asSeat } from "./seat.js";

const PATIENCE_MS = 15_000;
const UPLOAD_PATIENCE_MS = 300_000;
const RETRY_MS = 2000;

const drawer = document.getElementById("drawer");
const editor = () => document.getElementById("prop-editor");
let showing = null;
let openings = 0;
let changes = 0;

/** The server's HTML, or null if it was not reached. */
async function request(url, options = {}, patience = PATIENCE_MS) {
  try {
    const response = await fetch(asSeat(url), { ...options, signal: AbortSignal.timeout(patience) });
    if (response.ok) return { html: await response.text(), path: new URL(response.url).pathname, saved: response.redirected };
  } catch {
    // Each caller says so in its own way.
  }
  return null;
}

function fill({ html, path }) {
  showing = path;
  drawer.innerHTML = html;
  if (!drawer.open) drawer.show();
  (editor()?.elements.title ?? drawer).focus();
}

on("click", "[data-drawer]", async (button) => {
  const [mine, changesBefore] = [++openings, changes];
  clearRefusals();
  button.ariaBusy = "true";
  const page = await request(drawer.dataset.shelf + button.dataset.drawer);
  button.ariaBusy = null;
  if (mine !== openings) return;
  if (!page) return showRefusal(button, "That can't be opened: the server can't be reached. Try again.");
  fill(page);
  if (editor()) drafts.restore(editor());
  if (changes !== changesBefore) refreshDrawer();
});

/** Something that this seat can see has changed. An editor is left alone, and learns of it on saving. */
export async function refreshDrawer() {
  const [path, mine] = [showing, ++changes];
  if (!drawer.open || editor()) return;
  const page = await request(path);
  if (mine !== changes || path !== showing || editor()) return;
  if (page) morph(drawer, page.html);
  else setTimeout(refreshDrawer, RETRY_MS);
}

on("submit", "#prop-editor", async (form, event) => {
  event.preventDefault();
  clearRefusals();
  const { file } = form.elements;
  if (file?.files[0]?.size > form.dataset.largestUpload) {
    return showRefusal(event.submitter, `That image is too large: the limit is ${form.dataset.largestUpload / 2 ** 20} MB.`);
  }
  const body = new FormData(form, event.submitter);
  // Anything typed from here on would be in neither the saved prop nor the form that comes back.
  form.inert = true;
  const patience = file?.files.length ? UPLOAD_PATIENCE_MS : PATIENCE_MS;
  const page = await request(form.action, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } }, patience);
  form.inert = false;
  if (!page) return showRefusal(event.submitter, "Not saved yet: the server can't be reached. Your text is kept, so try again.");
  if (page.saved) drafts.discard(form);
  if (!form.isConnected) return;
  fill(page);
  if (!editor()) return;
  drafts.discard(form);
  drafts.keep(editor());
  drawer.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
});

on("click", "[data-keeps]", (button) => {
  const clash = button.closest("[data-clash]");
  const field = button.form.elements[clash.dataset.clash];
  const [mine, theirs] = [field.value, clash.querySelector("[data-theirs]").textContent];
  field.value = { mine, theirs, both: `${theirs}\n\n${mine}` }[button.dataset.keeps];
  clash.remove();
  drafts.keep(field.form);
  if (!field.form.querySelector("[data-clash]")) field.form.requestSubmit(field.form.querySelector(".saving .primary"));
});

on("keydown", "#drawer", (_, event) => event.key === "Escape" && !event.isComposing && drawer.close());
on("click", "[data-shows]", () => drawer.close());
