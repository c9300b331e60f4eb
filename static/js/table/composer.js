// The box for talking and rolling. What is typed outlives the tab, and comes back if the server refuses it,
// each time with its audience: a whisper must never turn into talk.
import * as kept from "../kept.js";
import { type } from "../library/completion.js";
import { isShown, on } from "../site.js";
import { showLateRefusal, showRefusal } from "./controls.js";
import { facesFor } from "./fudge.js";
import { entryOf } from "./going.js";
import "./mentions.js";
import { audienceOf, wordsOf } from "./replies.js";
import { postAsSeat, seat } from "./seat.js";

const MOST_RECALLED = 50;
const MOST_ROWS = 5;
const PREVIEW_MS = 150;
const WORTH_A_PREVIEW = /^\s*[/!]|\[\[|^[\s\d(]*d[\s\d%f]|\dd[\d%f]|[{)]\s*d\d/im;

const byId = (id) => document.getElementById(id);
const composer = byId("composer");
const box = composer?.elements.text; // A spectator has none.
const nameOf = (field) => field.name || field.id;
const storageKey = `composer:${seat}`;
const BLANK = { text: "", audience: "", voice: "", npc: "", thrown: "", editing: null, reply: null, refused: [] };
const draft = { ...BLANK, ...kept.get(storageKey) };
// For the up arrow. What has been sent is the server's to keep, so it is not stored here.
let sent = [];
let recalled = 0;
let audienceBeforeRecall = "";

function change(changes) {
  Object.assign(draft, changes);
  kept.set(storageKey, draft);
  refresh();
}

/** Also when the table has changed under the draft. */
export function refresh() {
  if (!composer) return;
  show();
  previewSoon();
}

/** For a choice that its menu doesn't offer: a reply to a whisper among several, or a seat that has gone. */
function labelOf(choice) {
  const whispers = new URLSearchParams(choice).getAll("to[]");
  const labels = whispers.map((to) => byId("audience").querySelector(`[value="to[]=${CSS.escape(to)}"]`)?.text);
  if (whispers.length < 2 || !labels.every(Boolean)) return "Someone who has left";
  return `Whisper to ${labels.map((label) => label.replace("Whisper to ", "")).join(", ")}`;
}

/** The draft keeps none of the original's words, which may yet be retracted. */
function showReply() {
  const { reply, editing } = draft;
  const original = reply && entryOf(reply.entry);
  byId("replying").hidden = !reply || Boolean(editing);
  byId("replying").querySelector("b").textContent = reply?.name ?? "";
  byId("replying").querySelector("q").textContent = original ? wordsOf(original) : "";
}

function show() {
  for (const field of [box, byId("npc"), byId("thrown")]) {
    if (field.value !== draft[nameOf(field)]) field.value = draft[nameOf(field)];
  }
  for (const name of ["audience", "voice"]) {
    const select = byId(name);
    if (!select) continue;
    select.value = draft[name];
    if (select.value !== draft[name]) select.add(new Option(labelOf(draft[name]), draft[name], false, true));
    select.hidden = Boolean(draft.editing);
  }
  if (!byId("voice")) draft.voice = "";
  const npc = byId("npc");
  npc.hidden = draft.voice !== "npc" || Boolean(draft.editing);
  npc.setCustomValidity(npc.hidden || npc.value.trim() ? "" : "Name the NPC, or speak as yourself.");
  byId("editing").hidden = !draft.editing;
  showReply();
  box.rows = Math.min(MOST_ROWS, draft.text.split("\n").length); // Safari has no field-sizing.
  composer.classList.toggle("in-use", Boolean(draft.text || draft.reply));
  composer.classList.toggle("secret", Boolean(draft.audience) && !draft.editing);
}

function addressed(fields) {
  const voice = draft.voice === "npc" ? new URLSearchParams({ npc: draft.npc }) : draft.voice;
  return new URLSearchParams(`${new URLSearchParams(fields)}&${draft.audience}&${voice}`);
}

/** A reply names its audience, since the server's default is that of the original. */
function asSaid(fields) {
  const replying = draft.reply && { reply_to: draft.reply.entry, audience: "table" };
  return addressed({ action: "say", text: draft.text, ...replying, ...fields });
}

function isWorthAPreview() {
  const { text, editing, reply, audience } = draft;
  const mayMislead = (reply?.audience && reply.audience !== audience) || (audience && text.includes("@"));
  return !editing && text && (mayMislead || WORTH_A_PREVIEW.test(text.normalize("NFKC")));
}

let previewTimer, previewing;
function previewSoon() {
  clearTimeout(previewTimer);
  previewing?.abort();
  if (!isWorthAPreview()) byId("understood").replaceChildren();
  else previewTimer = setTimeout(() => preview().catch(() => {}), PREVIEW_MS); // The line can be sent without one.
}

async function preview() {
  previewing = new AbortController();
  const response = await postAsSeat(composer.dataset.preview, asSaid(), { signal: previewing.signal });
  if (!response.ok) return;
  const understood = byId("understood");
  const refused = response.headers.get("Content-Type") === "application/json";
  if (refused) understood.textContent = (await response.json()).detail;
  else understood.innerHTML = await response.text();
}

function recall(step) {
  if (draft.text === "") recalled = 0;
  const untouched = draft.text === "" || (recalled > 0 && draft.text === sent.at(-recalled)?.text);
  const next = recalled + step;
  if (!untouched || draft.editing || next < 0 || next > sent.length) return false;
  if (!recalled) audienceBeforeRecall = draft.audience;
  recalled = next;
  // A line that was for everyone doesn't undo a whisper that has been chosen since.
  const { text = "", audience } = recalled ? sent.at(-recalled) : {};
  change({ text, audience: audience || audienceBeforeRecall });
  return true;
}

/** Words that have been retracted or edited are not offered again. */
function forget(entry) {
  sent = sent.filter(({ command }) => command !== entry.dataset.madeBy);
  if (entry.id === `entry-${draft.editing?.entry}` && !entry.querySelector("[data-source]")) stopEditing();
  showReply();
}

/** A reply to a secret goes to those who share it. A reply to anything else leaves the audience as it was chosen. */
export function startReplying(original) {
  if (draft.editing) stopEditing();
  const audience = audienceOf(original);
  const name = original.querySelector("header b")?.textContent ?? "";
  change({ reply: { entry: original.id.replace("entry-", ""), name, audience }, audience: audience || draft.audience });
  box.focus();
}

export function startEditing(entry, text) {
  document.querySelector('[data-shows="log"]').click();
  change({ editing: { entry, setAside: draft.editing?.setAside ?? draft.text }, text });
  box.focus();
}

export function speakAs(npc) {
  document.querySelector('[data-shows="log"]').click();
  change({ voice: "npc", npc: npc.slice(0, byId("npc").maxLength) });
  box.focus();
}

const stopEditing = () => change({ text: draft.editing.setAside, editing: null });

/** Only into an empty box: joined to another line, either could reach the other's audience. */
function bringBackRefused() {
  if (draft.refused.length && !draft.text && !draft.editing) change(draft.refused.shift());
}

/** For a refused command that no control is waiting on. A line of talk returns to the box. */
export function giveBack(command, refusal) {
  const fields = new URLSearchParams(command.form);
  const [action, text] = [fields.get("action"), fields.get("text")];
  if (!box || !["say", "say.edit"].includes(action)) return showLateRefusal(command, refusal);
  let sentence = refusal;
  if (action === "say.edit") startEditing(fields.get("entry"), text);
  else {
    const { thrown, reply = null } = command;
    const chosen = [...fields].filter(([name, value]) => ["to[]", "audience"].includes(name) && value !== "table");
    const audience = chosen.map((field) => field.join("=")).join("&");
    change({ refused: [...draft.refused, { text, thrown, reply, ...(audience && { audience }) }] });
    if (draft.text || draft.editing) sentence += " Your line comes back once you have sent this one.";
    bringBackRefused();
  }
  if (isShown(box)) showRefusal(box, sentence);
  else showLateRefusal(command, sentence);
}

export function listenToComposer(post) {
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    const { text, thrown, audience, editing, reply } = draft;
    if (!text.trim()) return;
    const faces = editing ? "" : facesFor(text, thrown);
    if (faces === null) return showRefusal(box, "Type -, 0 or + for each Fudge die.");
    const fields = editing
      ? new URLSearchParams({ action: "say.edit", entry: editing.entry, text })
      : asSaid({ faces });
    const command = post(fields, text, box, { once: false, thrown, reply });
    if (!command) return;
    if (editing) stopEditing();
    else {
      sent = [...sent, { text, audience, command }].slice(-MOST_RECALLED);
      change({ text: "", thrown: "", reply: null });
    }
    bringBackRefused();
  });
  on("click", "[data-saved-roll]", ({ dataset, textContent }) => {
    if (!composer.reportValidity()) return;
    post(addressed({ action: "roll", expression: dataset.savedRoll }), textContent, box);
  });
  composer.addEventListener("input", ({ target }) => change({ [nameOf(target)]: target.value }));
  on("reworded", ".entry", forget);
  on("click", "#editing button", stopEditing);
  on("click", "#replying button", () => {
    change({ reply: null });
    box.focus();
  });
  // The box keeps the focus, and so a phone keeps its keyboard.
  on("mousedown", "#new-line", (_, event) => event.preventDefault());
  on("click", "#new-line", () => type(box, "\n\n"));
  box.addEventListener("keydown", (event) => {
    // Enter also confirms Japanese input. Safari reports that one only by its key code.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter" && !event.shiftKey) composer.requestSubmit();
    else if (event.key === "Escape" && draft.editing) stopEditing();
    else if (event.key === "Escape" && draft.reply) change({ reply: null });
    else if (!(event.key in { ArrowUp: 1, ArrowDown: 1 } && recall(event.key === "ArrowUp" ? 1 : -1))) return;
    event.preventDefault();
  });
  kept.watch(storageKey, () => {
    Object.assign(draft, BLANK, kept.get(storageKey));
    refresh();
  });
  refresh();
}
