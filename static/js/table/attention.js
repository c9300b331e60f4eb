// Whatever waits on this seat: a badge on its tab, a count in the title, and a notice that leads to it.
// A call ends once its entry has been seen. A duty is a panel's, and ends once it is done.
//
//   data-on-tab    on a duty: the tab of a phone where it is done
//   data-leads-to  on a duty: a selector for that part of the page
//   data-awaits    in a game's controls: the very element. While that is in sight, the duty needs no notice
import { on } from "../site.js";
import { isBeside } from "./back.js";
import { entryOf, goToEntry, isInSight, isOnTab, pointOut, showTab } from "./going.js";
import { openProp } from "./props.js";
import { postAsSeat } from "./seat.js";

const READING_MS = 1200;
const RETRY_MS = 5000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "touchend", "keydown", "wheel", "focus"];

const byId = (id) => document.getElementById(id);
const bar = byId("attention");
const title = document.title;
/** By entry, oldest first. */
const calls = new Map();
const seen = new Set();
let untold = [];

const duties = () => [...bar.querySelectorAll("#duties li")];
const placeOf = (duty) => document.querySelector(duty.dataset.leadsTo);
const controlsOf = (duty) => placeOf(duty)?.querySelector("[data-awaits]");

function noticeOf([words, ids]) {
  const notice = byId("call").content.firstElementChild.cloneNode(true);
  const { reason } = calls.get(ids[0]);
  for (const icon of notice.querySelectorAll("[data-reason]")) icon.hidden = icon.dataset.reason !== reason;
  notice.querySelector("span").textContent = ids.length > 1 ? `${words} (${ids.length})` : words;
  Object.assign(notice.dataset, { entries: ids.join(" "), reason });
  return notice;
}

function showCalls() {
  const alike = new Map();
  for (const [id, { words }] of calls) if (words) alike.set(words, [...(alike.get(words) ?? []), id]);
  byId("calls").replaceChildren(...[...alike].reverse().map(noticeOf));
  show();
}

function show() {
  const tabs = duties().map(({ dataset }) => dataset.onTab);
  for (const { words, reason } of calls.values()) if (words) tabs.push(reason === "spotlight" ? "play" : "log");
  if (byId("question")?.hidden === false) tabs.push("log");
  document.title = tabs.length ? `(${tabs.length}) ${title}` : title;
  for (const badge of document.querySelectorAll(".tabs .waiting-count")) {
    const count = tabs.filter((tab) => tab === badge.parentElement.dataset.shows).length;
    Object.assign(badge, { textContent: count, hidden: !count });
    if (count) badge.parentElement.setAttribute("aria-description", `${count} waiting for you`);
    else badge.parentElement.removeAttribute("aria-description");
  }
  for (const duty of duties()) duty.hidden = Boolean(controlsOf(duty) && isInSight(controlsOf(duty)));
  bar.hidden = !bar.querySelector("li:not([hidden])");
  byId("panes").style.setProperty("--notices", `${bar.hidden ? 0 : bar.offsetHeight}px`);
  for (const id of calls.keys()) entryOf(id)?.classList.add("calling");
}

async function tell() {
  const ids = untold;
  if (!ids.length) return;
  untold = [];
  const body = new URLSearchParams(ids.map((id) => ["entry", id]));
  const response = await postAsSeat(bar.dataset.seen, body, { keepalive: true }).catch(() => null);
  if (response && response.status < 429) return;
  untold.push(...ids);
  setTimeout(tell, RETRY_MS);
}

function markSeen(isSeen) {
  const ids = [...calls].filter(([id, call]) => isSeen(call, id)).map(([id]) => id);
  if (!ids.length) return;
  for (const id of ids) {
    calls.delete(id);
    seen.add(id);
  }
  untold.push(...ids);
  tell();
  showCalls();
}

/** An entry on a screen that nobody is at has not been seen, so reading starts at a touch or a key. */
let reading = null;
function startReading() {
  if ([...calls.keys()].every((id) => reading?.has(id))) return;
  const here = new Set(calls.keys());
  reading = here;
  const isRead = ({ words, reason, prop }, id) => {
    if (!words || (byId("shown").open && document.querySelector(`[data-shown="${prop}"]`))) return true;
    if (reason === "spotlight") return isOnTab("play");
    return isOnTab("log") && entryOf(id) && isInSight(entryOf(id));
  };
  setTimeout(() => {
    if (reading === here) reading = null;
    if (!document.hidden) markSeen((call, id) => here.has(id) && isRead(call, id));
  }, READING_MS);
}

/** After each frame. An amended entry that no longer calls has been retracted, reworded or undone. */
export function heed({ amended = [], calls: fresh = {} }) {
  const ended = amended.filter(({ id }) => !(id in fresh) && calls.delete(id));
  const begun = Object.entries(fresh).filter(([id]) => !seen.has(id));
  for (const [id, call] of begun) calls.set(id, call);
  if (ended.length || begun.length) showCalls();
  else show();
  if (!document.querySelector("#cue .spotlit")) markSeen(({ reason }) => reason === "spotlight");
}

function goToTab(tab) {
  showTab(tab);
  if (!isBeside(byId("drawer"))) byId("drawer").close();
}

on("click", "#calls button", (button) => {
  const ids = button.parentElement.dataset.entries.split(" ");
  const { reason, prop } = calls.get(ids[0]);
  if ("dismisses" in button.dataset) {
    markSeen((_, id) => ids.includes(id));
    return (bar.querySelector("li:not([hidden]) button") ?? byId("log")).focus();
  }
  markSeen((_, id) => id === ids[0]);
  if (prop) openProp(prop);
  else if (reason !== "spotlight") goToEntry(ids[0]);
  else {
    goToTab("play");
    pointOut(byId("actions"));
  }
});

on("click", "#duties button:not([data-command])", ({ parentElement: duty }) => {
  goToTab(duty.dataset.onTab);
  pointOut(controlsOf(duty) ?? placeOf(duty) ?? byId("party"));
  show();
});

on("click", "[data-drawer], a[data-prop]", ({ dataset }) =>
  markSeen(({ prop }) => prop && (prop === dataset.prop || `${prop}/` === dataset.drawer)),
);

let looking = false;
function lookAgain() {
  if (looking || !(duties().length || calls.size)) return;
  looking = true;
  requestAnimationFrame(() => {
    looking = false;
    show();
  });
}

addEventListener("resize", show);
for (const type of SIGNS_OF_LIFE) addEventListener(type, startReading, { passive: true });
for (const type of ["scroll", "click", "close"]) addEventListener(type, lookAgain, { capture: true });
