// The live table. The server renders everything; this only puts it in place.
import * as kept from "../kept.js";
import { isEdited } from "../morph.js";
import { on } from "../site.js";
import { heed } from "./attention.js";
import { readdress } from "./back.js";
import { keepBookmark } from "./bookmark.js";
import * as composer from "./composer.js";
import { Connection } from "./connection.js";
import { answered, characterOf, clearRefusals, listenForCommands, showRefusal } from "./controls.js";
import { listenToEntryMenu } from "./entry_menu.js";
import { updatePanel } from "./fragments.js";
import * as log from "./log.js";
import { learn } from "./marks.js";
import { fillMeters } from "./meters.js";
import { Outbox } from "./outbox.js";
import { perform } from "./performing.js";
import { refreshDrawer } from "./props.js";
import { requote } from "./replies.js";
import { showPause } from "./safety.js";
import { asSeat, seat } from "./seat.js";
import { refreshShown, showWhatIsHeldUp } from "./shown.js";
import { showQuestion } from "./turns.js";

const STATES = {
  connecting: "Connecting",
  live: "Live",
  polling: "Polling",
  offline: "Offline",
  unseated: "No seat",
  "signed-out": "Signed out",
  deleted: "Deleted",
};
const table = document.body.dataset;
const byId = (id) => document.getElementById(id);

/** A preview of something half filled in was drawn from the table as it was. */
function refreshPreviews(within) {
  for (const form of within.querySelectorAll("form[hx-post]")) {
    const inUse = isEdited(form) || form.closest("dialog[open]") || form.querySelector("details[open]");
    if (inUse) htmx.trigger(form, "stale");
  }
}

const connection = new Connection(table, {
  query({ panels }) {
    const query = asSeat(location).searchParams;
    query.set("person", table.person);
    query.set("after", log.cursor());
    for (const panel of panels ? document.querySelectorAll("[data-panel]") : []) {
      query.append("panel", `${panel.id}:${panel.dataset.panel}`);
    }
    return query;
  },

  frame({ role, entries, amended, panels, commitments, missed, calls }) {
    if (role !== table.role) return location.reload();
    let whole = true;
    for (const [id, change] of Object.entries(panels)) {
      whole = updatePanel(byId(id), change) && whole;
      refreshPreviews(byId(id));
    }
    if (panels.voices) composer.refresh();
    if (panels.props) {
      refreshDrawer();
      refreshShown();
    }
    if (panels.pause && showPause()) {
      refreshPreviews(document);
      composer.refresh();
    }
    log.append(entries);
    log.replace(amended);
    requote(amended);
    fillMeters();
    showQuestion();
    showWhatIsHeldUp(entries);
    perform({ entries, amended, missed });
    heed({ amended, calls });
    learn(commitments ?? {});
    if (!whole) connection.open();
  },

  answer(answer) {
    const command = outbox.settle(answer.command);
    const shown = answered(answer.command ?? command?.id, answer);
    if (command && !shown && answer.status !== 200) composer.giveBack(command, answer.detail);
  },

  changed(newState) {
    const { state, blocked, whyGone } = connection;
    if (newState) Object.assign(byId("connection"), { textContent: STATES[whyGone ?? state] }).dataset.state = state;
    for (const banner of document.querySelectorAll("[data-when]")) {
      banner.hidden = banner.dataset.when !== (blocked ? "blocked" : (whyGone ?? state));
    }
    if (state === "gone") outbox.close();
    else outbox.flush({ again: newState });
  },
});

const outbox = new Outbox(seat, byId("unconfirmed"), (form) => connection.send(form));

/** What two taps on one control have in common. */
const gistOf = (fields) => JSON.stringify([...fields].filter(([name]) => !/^(faces$|meant_for\.)/.test(name)));

/** A game marks the form that starts play. The same action may also be offered beside a case. */
function startsPlay(fields, source) {
  if (fields.get("title")?.trim() === "" && !fields.get("case")) return false; // With no name, it will be refused.
  const form = `[data-starts-play][data-command="${fields.get("action")}"]`;
  return source?.matches("[data-starts-play]") || Boolean(document.querySelector(form));
}

/** Returns the command's id, or else says why not. With `once`, an impatient second tap is not a second command. */
function post(fields, label, source, { once = true, ...about } = {}) {
  clearRefusals();
  const refuse = (sentence) => showRefusal(source, sentence);
  const gist = once && gistOf(fields);
  if (connection.state === "gone") return refuse("This page is no longer at the table, so that was not sent.");
  if (String(fields).length > table.largestCommand) return refuse("That is too long to send. Split it up.");
  if (gist && outbox.commands.some((command) => command.gist === gist)) {
    return refuse(`“${label}” was already on its way, so that tap was not sent as well.`);
  }
  if (startsPlay(fields, source)) byId("session-open")?.requestSubmit();
  log.follow();
  return outbox.add(fields, { ...about, label, gist });
}

listenForCommands(post);
fillMeters();
showQuestion();
if (table.role !== "spectator") composer.listenToComposer(post);
listenToEntryMenu(post);
keepBookmark(table.bookmark, log.readUpTo);
connection.open();
// On a slow line the page shows before this script runs, and a tap would have sent its form as a page load.
for (const controls of document.querySelectorAll("[inert]")) controls.inert = false;
heed({ calls: JSON.parse(byId("unseen-calls").textContent) });

on("click", "[data-shows]", (tab) => {
  byId("panes").dataset.tab = tab.dataset.shows;
  for (const each of tab.parentElement.children) each.ariaPressed = each === tab;
});

// The GM picks whom to act for, and the server sends that character's actions.
on("click", "[data-acts-for]", (button) => {
  const url = new URL(location);
  if (button.ariaPressed === "true") url.searchParams.delete("for");
  else url.searchParams.set("for", button.dataset.actsFor);
  readdress(url);
  clearRefusals();
  connection.open();
});

on("click", "[data-opens]", (button) => {
  for (const form of byId(button.dataset.opens).querySelectorAll("form[hx-post]")) htmx.trigger(form, "stale");
});

// What a form keeps folded away is fetched when it is opened.
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.closest("form[hx-post]")?.dispatchEvent(new Event("stale")),
  true,
);

document.addEventListener("htmx:configRequest", ({ detail, target }) => {
  detail.path = String(asSeat(detail.path));
  if (target.dataset.command) {
    detail.parameters.action = target.dataset.command;
    detail.parameters.character ??= characterOf(target) ?? "";
  }
});

on("htmx:afterRequest", "form[data-command]", (form, { detail: { xhr } }) => {
  clearRefusals(form);
  if (xhr.getResponseHeader("Content-Type") === "application/json") showRefusal(form, JSON.parse(xhr.response).detail);
});

const shortcuts = byId("shortcuts");
shortcuts.checked = kept.get("shortcuts");
shortcuts.addEventListener("change", () => kept.set("shortcuts", shortcuts.checked));
