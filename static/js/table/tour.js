// The practice table's guide. It points out one control, and goes on once the visitor has used it.
//
//   data-asks-for  the action whose controls are pointed out
//   data-as        the character that they are to act for
//   data-after     the log's last entry when the step began
import { ask } from "../library/asking.js";
import { csrfToken, isShown, on } from "../site.js";
import { seat } from "./seat.js";

/** Long enough to see their own result before the others answer. */
const BEAT_MS = 1500;
/** An entry's kind is its action's name, but for these. */
const TOLD_AS = { "clue.reveal": "prop.reveal" };

const tour = () => document.getElementById("tour");
const all = (selector) => [...document.querySelectorAll(selector)];
const controls = () =>
  `${tour().dataset.as ? "#actions" : ":is(#console, dialog)"} [data-command="${tour().dataset.asksFor}"]`;
const openersOf = (control) => `[data-opens="${control.closest("dialog")?.id}"]`;
// A style sheet, since a class would be lost whenever a panel is drawn again.
const pointer = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, pointer];
let going = false;
let beat = null;
let scrolled = true;

function actFor(character) {
  if (character === (new URL(location).searchParams.get("for") ?? "")) return;
  document.querySelector(character ? `[data-acts-for="${character}"]` : "[data-acts-for][aria-pressed=true]")?.click();
}

function begin() {
  going = false;
  pointer.replaceSync("");
  if (!tour()) return;
  const pointedOut = [`${controls()}:not(dialog > form)`, ...all(controls()).slice(0, 1).map(openersOf)];
  pointer.replaceSync(`${pointedOut} { outline: 2px dashed var(--accent); outline-offset: 1px }`);
  actFor(tour().dataset.as);
  const tab = document.querySelector(`[data-shows="${tour().dataset.as ? "play" : "gm"}"]`);
  if (isShown(tab)) tab.click();
  scrolled = false;
  scrollToControl();
}

/** Once a step, as soon as it is there: a player's controls come from the server. */
function scrollToControl() {
  const control = !scrolled && tour() && all(controls()).find(isShown);
  if (!control) return;
  scrolled = true;
  control.scrollIntoView({ block: "nearest" });
}

async function goOn(button) {
  clearTimeout(beat);
  beat = null;
  going = true;
  const form = tour();
  const hadFocus = form.contains(document.activeElement);
  const body = new URLSearchParams({ step: form.elements.step.value, ...(button && { [button.name]: "" }) });
  form.inert = true;
  const answer = await ask(form.getAttribute("action"), { body });
  form.inert = false;
  if (!answer) {
    const textContent = "The server can't be reached. Try again.";
    return Object.assign(form.querySelector("[role=alert]"), { textContent, hidden: false });
  }
  form.outerHTML = answer.text;
  begin();
  if (hadFocus) tour()?.querySelector("h2").focus();
  else if (tour()) document.getElementById("announcer").append(tour().querySelector("header + p").textContent);
}

new MutationObserver(() => {
  if (going || !tour()?.dataset.asksFor) return;
  const { asksFor, after } = tour().dataset;
  const theirs = `#entry-${after} ~ [data-kind="${TOLD_AS[asksFor] ?? asksFor}"][data-from="${seat}"]`;
  going = Boolean(document.querySelector(theirs));
  if (going) beat = setTimeout(goOn, BEAT_MS);
}).observe(document.getElementById("entries"), { childList: true });

new MutationObserver(scrollToControl).observe(document.getElementById("actions"), { childList: true, subtree: true });

on("submit", "#tour", (_, event) => {
  event.preventDefault();
  goOn(event.submitter);
});

on("click", "[data-shows-where]", () => {
  const control = all(controls()).find(isShown) ?? all(controls()).find((each) => !each.closest("#drawer"));
  if (!control) return document.getElementById("all-props").click();
  if (control.closest("dialog:not([open])")) document.querySelector(openersOf(control))?.click();
  control.closest("details")?.setAttribute("open", "");
  control.scrollIntoView({ block: "center" });
  (control.querySelector("select, button") ?? control).focus();
});

// What they did may lead to another page, as closing a session does.
addEventListener("pagehide", () => {
  if (!beat) return;
  const body = new URLSearchParams({ step: tour().elements.step.value, csrfmiddlewaretoken: csrfToken() });
  navigator.sendBeacon(tour().getAttribute("action"), body);
});

// The table's own script must be listening before a button of its is pressed.
addEventListener("load", begin);
