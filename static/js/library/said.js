// Links in the log. Everyone is sent the same plain words, and each reader's page asks which of them lead anywhere.
import { on } from "../site.js";
import { askForJson, library } from "./asking.js";

const AT_A_TIME = 50;
const RETRY_MS = 5000;
const atTable = Boolean(document.getElementById("drawer"));
let asked = new WeakSet();

async function resolve(links) {
  const query = new URLSearchParams(links.map((link) => ["link", link.dataset.said]));
  const targets = await askForJson(`${library}said/?${query}`);
  if (!targets) return setTimeout(resolve, RETRY_MS, links);
  for (const link of links) {
    const target = targets[link.dataset.said];
    for (const [name, value] of [
      ["href", target?.href],
      ["data-prop", target?.prop],
    ]) {
      if (value) link.setAttribute(name, value);
      else link.removeAttribute(name);
    }
  }
}

function resolveNewLinks() {
  const links = [...document.querySelectorAll("[data-said]")].filter((link) => !asked.has(link));
  for (const link of links) asked.add(link);
  while (links.length) resolve(links.splice(-AT_A_TIME));
  for (const opener of document.querySelectorAll(".entry [data-drawer][hidden]")) opener.hidden = false;
}

/** What this seat knows may have changed. */
export function resolveAgain() {
  asked = new WeakSet();
  resolveNewLinks();
}

new MutationObserver(resolveNewLinks).observe(document.getElementById("entries") ?? document.body, {
  childList: true,
  subtree: true,
});
resolveNewLinks();

if (!atTable) on("click", ".entry [data-drawer]", (opener) => location.assign(library + opener.dataset.drawer));
