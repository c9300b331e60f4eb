// From one evening to the next: "Previously", the next date, and the way from a closing entry to its recap.
import * as kept from "../kept.js";
import { on } from "../site.js";
import { localiseTimes } from "../times.js";
import { asSeat, seat } from "./seat.js";

const DISMISSED = `previously:${seat}`;
const NEWS = /^(session\.(open|close|schedule)|prop\.hide|undo)$/;
const entries = document.getElementById("entries");
const { evening, chronicle } = document.getElementById("previously").dataset;
let closingHere = false;
let asked = 0;

async function refresh() {
  const url = asSeat(evening);
  const mine = ++asked;
  url.searchParams.set("dismissed", kept.get(DISMISSED) ?? "");
  const html = await fetch(url)
    .then((response) => (response.ok && !response.redirected ? response.text() : ""))
    .catch(() => ""); // The table plays on without them.
  if (mine !== asked) return;
  for (const part of [...new DOMParser().parseFromString(html, "text/html").body.children]) {
    localiseTimes(part);
    document.getElementById(part.id)?.replaceWith(part);
  }
}

const recapOf = (entry) => `${chronicle}recap-at/${entry.id.replace("entry-", "")}/`;

function linkToRecaps() {
  for (const entry of entries.querySelectorAll('[data-kind="session.close"]:not(.undone)')) {
    if (entry.querySelector(".to-recap")) continue;
    const link = { className: "button small to-recap", href: recapOf(entry), textContent: "Read the recap" };
    entry.append(Object.assign(document.createElement("a"), link));
  }
}

new MutationObserver((changes) => {
  linkToRecaps();
  const fresh = changes.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node.matches?.(".fresh"));
  const closing = fresh.findLast(({ dataset }) => dataset.kind === "session.close" && dataset.from === seat);
  if (closing && closingHere) location.assign(recapOf(closing));
  else if (fresh.some(({ dataset }) => NEWS.test(dataset.kind))) refresh();
}).observe(entries, { childList: true });

on("submit", "form[data-command^='session.']", ({ dataset }) => (closingHere = dataset.command === "session.close"));
on("click", "#previously [data-dismisses]", (button) => {
  const previously = button.closest("#previously");
  kept.set(DISMISSED, previously.dataset.session);
  previously.hidden = true;
  document.getElementById("log").focus({ preventScroll: true });
});

linkToRecaps();
refresh();
