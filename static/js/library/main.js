// The library's own pages.
import { markSaved } from "../morph.js";
import { on } from "../site.js";
import { ask } from "./asking.js";
import { markInLists, orphanedBy } from "./drafts.js";
import { editor, mustSaveFirst, parse, refresh, saveFirst } from "./saving.js";
import "./writing.js";

const UNREACHED = "That has not reached the server. Try again.";

function showProblem(form, sentence) {
  document.querySelector("rule-refusal")?.remove();
  if (!sentence) return;
  const refusal = Object.assign(document.createElement("rule-refusal"), { textContent: sentence });
  refusal.setAttribute("role", "alert");
  (form.hidden ? form.parentElement : form.lastElementChild).append(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

/** Taps take turns, since each answer brings the next command's id and what each button now means. */
let sent = Promise.resolve();

async function sendInPlace(form, button) {
  const answer = await ask(form.getAttribute("action"), { body: new URLSearchParams(new FormData(form, button)) });
  const page = answer && parse(answer.text);
  const problem = page ? page.querySelector("main > .notice.error")?.textContent : UNREACHED;
  if (!problem) {
    markSaved(form);
    form.reset();
    refresh(page, "#folders, #contents");
    button?.focus();
  }
  showProblem(form, problem);
}

// Before site.js hears of it, which would take these for page loads.
addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    const inPlace = "inPlace" in form.dataset;
    if (form === editor() || !(inPlace || mustSaveFirst())) return;
    event.preventDefault();
    if (inPlace) sent = sent.then(() => submitter?.disabled || sendInPlace(form, submitter));
    else if (await saveFirst()) form.requestSubmit(submitter);
  },
  { capture: true },
);

on("click", "a[href]:not([href^='#'], [target])", async (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || !mustSaveFirst()) return;
  event.preventDefault();
  const { href } = link;
  if (await saveFirst()) location.assign(href);
});

on("change", "[data-chooses-all]", ({ form, checked }) => {
  for (const box of form.querySelectorAll("[name='props[]']")) box.checked = checked;
});

const orphaned = document.getElementById("orphaned");
if (orphaned) {
  const words = orphanedBy(location.pathname.split("/").at(-2));
  orphaned.hidden = !words.length;
  orphaned.control.value = words.join("\n\n");
}

markInLists();
document.querySelector(".library > nav [aria-current=page]")?.scrollIntoView({ block: "nearest" });
