// Saving the open prop, case or note in place, without disturbing whoever is still typing in it.
//
//   data-stored        it exists already
//   data-saves-itself  nobody else reads it, so it is saved at each pause and before a link is followed
//   data-refreshed     a part of the page that every answer replaces
import { morph } from "../morph.js";
import { on } from "../site.js";
import { ask, UPLOAD_PATIENCE_MS } from "./asking.js";
import * as drafts from "./drafts.js";

const PAUSE_MS = 2000;
const RETRY_MS = 10_000;
const UNREACHED = "Not saved yet: the server can't be reached, or you are signed out. Your text is kept here.";

const SECRET_MARK = /%%|<!--|\[!(gm|secret)/i;

export const editor = () => document.getElementById("prop-editor");
/** The values that the server is known to have. */
let stored = {};
let saving = null;
let timer;

const changed = () =>
  Object.keys(stored).filter((name) => editor().elements[name].value.trim() !== stored[name]?.trim());
const savesItself = () => "savesItself" in editor().dataset && !editor().querySelector("[data-clash]");
/** Saving moves what is so marked to the GM's side, which must not happen to half a sentence. */
const marksASecret = (field) => ["text", "briefing"].includes(field?.name) && SECRET_MARK.test(field.value);
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function say(sentence) {
  editor().querySelector("[role=status]").textContent = sentence;
}

function noteChanges(sentence = "Not saved yet") {
  const [form, names] = [editor(), changed()];
  if (names.length) drafts.keep(form, names);
  else drafts.discard(form);
  form.querySelector("[data-discards]").hidden = !names.length;
  say(names.length ? sentence : form.dataset.stored ? "Saved" : "");
  form.dispatchEvent(new Event("settled", { bubbles: true }));
  drafts.markInLists();
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (marksASecret(document.activeElement)) saveIn(delay);
    else if (savesItself() && changed().length && editor().checkValidity()) save();
  }, delay);
}

export function refresh(page, parts = "[data-refreshed]") {
  for (const part of document.querySelectorAll(parts)) {
    const fresh = page.getElementById(part.id);
    if (fresh) morph(part, fresh.innerHTML);
  }
  drafts.markInLists();
}

/** Takes what the server now has, except where more has been typed since `sent`. */
function catchUp(form, fresh, sent) {
  for (const [name, value] of Object.entries(drafts.valuesOf(fresh))) {
    const field = form.elements[name];
    const [untouched, asSent] = [field.value === sent[name], value.trim() === sent[name].trim()];
    const wasSaved = sent[name].trim() !== stored[name]?.trim();
    // The server may have tidied it, but not under the caret: that would lose the writer's place.
    const isHeld = !untouched || (wasSaved && field === document.activeElement && !marksASecret(field));
    if (!asSent && !isHeld) field.value = value;
    if (!asSent && isHeld && !wasSaved) continue; // Someone else's change, which the next save must meet.
    drafts.basisOf(form, name).value = drafts.basisOf(fresh, name).value;
    stored[name] = !asSent && isHeld ? sent[name] : value;
  }
  form.toggleAttribute("data-saves-itself", "savesItself" in fresh.dataset);
  if (form.elements.file) form.elements.file.value = "";
}

/** For another kind's fields, or for something that has been deleted and can only be saved anew. */
function replace(form, fresh, sent, saved) {
  const typed = Object.entries(drafts.valuesOf(form)).filter(([name, value]) => value !== sent[name]);
  drafts.discard(form);
  form.replaceWith(fresh);
  history.replaceState(null, "", fresh.dataset.draftOf);
  const values = drafts.valuesOf(fresh);
  stored = saved ? values : Object.fromEntries(Object.keys(values).map((name) => [name, ""]));
  for (const [name, value] of typed) if (name in values) fresh.elements[name].value = value;
}

async function send() {
  const form = editor();
  const [sent, body] = [drafts.valuesOf(form), new FormData(form)];
  say("Saving…");
  // Whatever was typed into a new one from here on would be left behind with this page.
  form.inert = !form.dataset.stored;
  const answer = await ask(form.getAttribute("action"), {
    body,
    patience: form.elements.file?.files.length ? UPLOAD_PATIENCE_MS : undefined,
  });
  form.inert = false;
  const page = answer && parse(answer.text);
  const fresh = page?.getElementById(form.id);
  if (!fresh) {
    noteChanges(UNREACHED);
    saveIn(RETRY_MS);
    return false;
  }
  const saved = answer.redirected;
  if (saved && !form.dataset.stored) {
    stored = {};
    drafts.discard(form);
    location.replace(answer.url.pathname);
    return true;
  }
  if (fresh.dataset.stored !== form.dataset.stored || fresh.dataset.shape !== form.dataset.shape) {
    replace(form, document.importNode(fresh, true), sent, saved);
  } else if (saved) catchUp(form, fresh, sent);
  else form.elements.command.value = fresh.elements.command.value;
  refresh(page);
  noteChanges();
  if (saved) saveIn(PAUSE_MS);
  else editor().querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  return saved;
}

/** One at a time, since each rests on the revisions that the last brought back. Resolves to whether it was saved. */
function save() {
  saving = (saving ?? Promise.resolve()).then(send);
  return saving;
}

/** Resolves to whether to go on. After one warning, the draft is enough. */
let warned = false;
export const mustSaveFirst = () => editor() && savesItself() && changed().length && !warned;
export async function saveFirst() {
  warned = !(await save());
  return !warned;
}

if (editor()) {
  stored = drafts.valuesOf(editor());
  drafts.restore(editor());
  noteChanges("This is your unsaved draft.");
  drafts.watch(() => changed().length && !drafts.exists(editor()) && drafts.keep(editor(), changed()));
  addEventListener("beforeunload", (event) => changed().length && !drafts.isSafe(editor()) && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    editor().requestSubmit();
  });
}

on("input", "#prop-editor", () => {
  warned = false;
  noteChanges();
  saveIn(PAUSE_MS);
});

// Before site.js hears of it, which would take this for a page load.
addEventListener(
  "submit",
  (event) => {
    if (event.target !== editor()) return;
    event.preventDefault();
    save();
  },
  { capture: true },
);

on("click", "[data-keeps]", (button) => {
  const [clash, form] = [button.closest("[data-clash]"), editor()];
  const field = form.elements[clash.dataset.clash];
  const [mine, theirs] = [field.value, clash.querySelector("[data-theirs]").textContent];
  field.value = { mine, theirs, both: `${theirs}\n\n${mine}` }[button.dataset.keeps];
  drafts.basisOf(form, field.name).value = clash.dataset.revision;
  stored[field.name] = theirs;
  clash.remove();
  noteChanges();
  if (!form.querySelector("[data-clash]")) save();
});

on("click", "[data-discards]", () => {
  stored = {};
  drafts.discard(editor());
  location.replace(location.pathname + location.search);
});
