// Each entry's menu button and, on a roll, the mark of this browser's own check.
import { Auditor } from "../proof.js";

const LABELS = { proven: "Checked", consistent: "Half checked", wrong: "Fails its check" };
const cloned = (id) => document.getElementById(id).content.cloneNode(true);
const live = new Auditor();

export function decorate(entry, finding) {
  if (!entry.querySelector(".tools")) entry.querySelector("header")?.append(cloned("entry-tools"));
  // Anything else is answered from its menu.
  if (!entry.querySelector("[data-source]")) entry.querySelector("[data-replies]")?.remove();
  if (!finding) return;
  const mark = entry.querySelector(".mark");
  entry.dataset.finding = finding;
  mark.replaceChildren(cloned(finding === "wrong" ? "mark-wrong" : "mark-sound"));
  Object.assign(mark, { hidden: false, ariaLabel: `${LABELS[finding]}. Explain` });
}

function audit(auditor, { dataset: { kind, proof } }) {
  if (kind === "dice.new_secrets") auditor.promised.clear();
  return proof && auditor.check(JSON.parse(proof));
}

export const markArrival = (entry) => decorate(entry, audit(live, entry));
export const learn = (commitments) => live.learn(commitments);

/** Entries that came with the page, or were paged back in, vouch for each other. */
export function markHistory(entries) {
  const auditor = new Auditor();
  for (const entry of entries.querySelectorAll(".entry")) {
    const finding = audit(auditor, entry);
    decorate(entry, entry.classList.contains("fresh") ? null : finding);
  }
  return auditor;
}

/** The page's commitments were read just before its entries, so the entries have the last word. */
export function startChecking(entries) {
  live.learn(Object.fromEntries(markHistory(entries).promised));
  live.learn(JSON.parse(document.getElementById("commitments").textContent));
}
