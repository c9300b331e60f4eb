// The X-card, and lines and veils. They bypass the outbox: they are not commands, and must not wait behind any.
import * as kept from "../kept.js";
import { isOver, on } from "../site.js";
import { clearRefusals, showRefusal } from "./controls.js";
import { postAsSeat, seat } from "./seat.js";

const PATIENCE_MS = 4000;
const RETRY_MS = 1000;
const WORRY_MS = 700;
const SAME_EVENING_MS = 3 * 60 * 60 * 1000;
const UNHEARD =
  "Your X-card has not reached the table yet. This page keeps trying. If you can, tell the group another way.";

const card = document.getElementById("x-card"); // A spectator has none.
const warning = document.getElementById("x-card-unheard");
const storageKey = `x-card:${seat}`;
const waiting = () => Date.now() - kept.get(storageKey) < SAME_EVENING_MS;
const isPaused = () => Boolean(document.querySelector("#pause p"));
let paused = isPaused();
let sending = false;

/** The server's verdict, or null if it was not reached. */
async function post(url, body) {
  try {
    const response = await postAsSeat(url, body, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

const warn = (sentence) => Object.assign(warning, { textContent: sentence ?? "", hidden: !sentence });

function settle(refusal) {
  kept.remove(storageKey);
  warn(refusal);
}

// The tap outlives the tab, and is sent until the server answers or the table is seen to pause. It never pauses next week's game.
async function tap() {
  kept.set(storageKey, Date.now());
  if (sending) return;
  sending = true;
  const worry = setTimeout(() => waiting() && warn(UNHEARD), WORRY_MS);
  while (waiting()) {
    const answer = await post(card.dataset.url);
    if (answer) settle(answer.detail);
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  clearTimeout(worry);
  sending = false;
}

/** Returns whether the table has paused or resumed. */
export function showPause() {
  if (paused === isPaused()) return false;
  paused = isPaused();
  clearRefusals();
  if (paused) {
    settle();
    // A dialog would cover the news, and may be showing the very thing that someone wants gone.
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  }
  return true;
}

card?.addEventListener("click", tap);
if (card && waiting()) tap();

// Behind an open dialog the card is inert, and a tap on it lands on the backdrop.
on("click", "dialog", (dialog, event) => {
  if (card && event.target === dialog && isOver(card, event) && !isOver(dialog, event)) tap();
});

on("submit", "form[data-anonymous]", async (form, event) => {
  event.preventDefault();
  clearRefusals();
  const sent = new FormData(form, event.submitter);
  const answer = await post(form.action, new URLSearchParams(sent));
  if (answer?.status !== 200) showRefusal(form, answer?.detail ?? "That has not reached the server. Try again.");
  else if (form.elements.text?.value === sent.get("text")) form.reset();
});
