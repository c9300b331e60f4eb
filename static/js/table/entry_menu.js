// One menu for every entry: reply, undo, edit, retract, reveal, star, and what its mark means.
import { on } from "../site.js";
import { startEditing, startReplying } from "./composer.js";
import { mayBeAnswered } from "./replies.js";

const menu = document.getElementById("entry-menu");
let entry = null;
const idOf = (entry) => entry.id.replace("entry-", "");

const COMMANDS = {
  undo: () => ({ action: "undo", command: entry.dataset.madeBy }),
  retract: () => ({ action: "say.retract", entry: idOf(entry) }),
  reveal: () => ({ action: "reveal", entry: idOf(entry) }),
  "reveal-blind": () => ({ action: "reveal", entry: idOf(entry) }),
  star: () => ({ action: "star", entry: idOf(entry) }),
  unstar: () => ({ action: "star", entry: idOf(entry), starred: false }),
};

on("click", "[data-replies]", (button) => startReplying(button.closest(".entry")));

on("click", ".entry .tools button:not([data-replies])", (button) => {
  entry = button.closest(".entry");
  const { from, finding, sentence } = entry.dataset;
  const offers = [...entry.dataset.offers.split(" "), mayBeAnswered(entry) && "reply"];
  const mine = document.body.dataset.ownSeats.split(" ").includes(from);
  menu.querySelector("[data-quote]").textContent = sentence;
  for (const item of menu.querySelectorAll("[data-offer]")) {
    item.hidden = !offers.includes(item.dataset.offer) || ("mine" in item.dataset && !mine);
  }
  for (const note of menu.querySelectorAll("[data-finding]")) note.hidden = note.dataset.finding !== finding;
  menu.querySelector("[data-about-proof]").hidden = !finding;
  const link = menu.querySelector("[data-link]");
  link.href = link.dataset.link.replaceAll("ENTRY", idOf(entry));
  menu.showModal();
});

on("reworded", ".entry", ({ id }) => {
  if (id !== entry?.id) return;
  menu.close();
  menu.querySelector("[data-quote]").textContent = "";
});

export function listenToEntryMenu(post) {
  on("click", "[data-offer]", (item) => {
    menu.close();
    if (item.dataset.offer === "edit") startEditing(idOf(entry), entry.querySelector("[data-source]").dataset.source);
    else if (item.dataset.offer === "reply") startReplying(entry);
    else post(new URLSearchParams(COMMANDS[item.dataset.offer]()), item.textContent, null);
  });
}
