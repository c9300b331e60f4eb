// The log follows the newest entry, unless its reader has scrolled back.
import { localiseTimes } from "../times.js";
import { decorate, markArrival, markHistory, startChecking } from "./marks.js";

const MOST_ENTRIES = 300;
const MOST_ANNOUNCED = 5;

const log = document.getElementById("log");
const entries = document.getElementById("entries");
const newest = document.getElementById("newest");
const announcer = document.getElementById("announcer");
let following = true;

export const cursor = () => entries.dataset.cursor;

export const readUpTo = () => (following ? cursor() : null);

export function follow() {
  following = true;
  log.scrollTop = log.scrollHeight;
  newest.hidden = true;
}

function spoken({ id, dataset }) {
  return Object.assign(document.createElement("p"), { id: `spoken-${id}`, textContent: dataset.sentence });
}

export function append(arrivals) {
  const fresh = [];
  for (const { id, html } of arrivals) {
    if (document.getElementById(`entry-${id}`)) continue;
    entries.insertAdjacentHTML("beforeend", html);
    entries.dataset.cursor = id;
    if (!entries.lastElementChild.hidden) fresh.push(entries.lastElementChild);
  }
  if (!fresh.length) return;
  for (const entry of fresh) {
    entry.classList.add("fresh");
    localiseTimes(entry);
    markArrival(entry);
  }
  announcer.append(...fresh.slice(-MOST_ANNOUNCED).map(spoken));
  while (announcer.children.length > MOST_ANNOUNCED) announcer.firstChild.remove();
  if (following) {
    trim();
    follow();
  } else newest.hidden = false;
}

/** Old entries that have been edited, undone, revealed or starred. Whoever copies an entry's words listens for `reworded`. */
export function replace(changed) {
  for (const { id, html } of changed) {
    const old = document.getElementById(`entry-${id}`);
    if (!old) continue;
    const focused = old.contains(document.activeElement);
    old.insertAdjacentHTML("afterend", html);
    const entry = old.nextElementSibling;
    old.remove();
    localiseTimes(entry);
    // An amendment never changes the dice.
    decorate(entry, entry.dataset.proof === old.dataset.proof ? old.dataset.finding : "wrong");
    if (entry.dataset.sentence !== old.dataset.sentence) {
      document.getElementById(`spoken-${entry.id}`)?.remove();
      entry.dispatchEvent(new Event("reworded", { bubbles: true }));
    }
    if (focused) entry.querySelector("[data-entry-menu]")?.focus();
  }
}

// A long night would otherwise grow the page without end. What goes can be paged back in.
function trim() {
  const held = [...entries.querySelectorAll(".entry")];
  if (held.length <= MOST_ENTRIES) return;
  const oldestKept = held.at(-MOST_ENTRIES);
  while (entries.firstChild !== oldestKept) entries.firstChild.remove();
  const pager = document.getElementById("pager").content.firstElementChild.cloneNode(true);
  const button = pager.querySelector("button");
  button.setAttribute("hx-get", button.getAttribute("hx-get") + oldestKept.id.replace("entry-", ""));
  entries.prepend(pager);
  htmx.process(pager);
}

// Only the reader scrolls upward; a change of size never does.
let lastTop = 0;
log.addEventListener("scroll", () => {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  following = atEnd || (following && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
  if (atEnd) newest.hidden = true;
});

// Earlier entries are added above the place being read.
let fromEnd = 0;
log.addEventListener("htmx:beforeSwap", () => (fromEnd = log.scrollHeight - log.scrollTop));
log.addEventListener("htmx:afterSwap", () => {
  markHistory(entries);
  log.scrollTop = log.scrollHeight - fromEnd;
});

newest.addEventListener("click", follow);
startChecking(entries);

// Open where reading stopped, unless everything since then fits.
const unread = document.getElementById("unread");
if (unread && log.scrollHeight - unread.offsetTop > log.clientHeight && log.clientHeight > 200) {
  following = false;
  newest.hidden = false;
  log.scrollTop = unread.offsetTop;
}

const keepUp = new ResizeObserver(() => following && follow());
keepUp.observe(log);
keepUp.observe(entries);
