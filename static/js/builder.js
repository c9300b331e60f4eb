// A builder's draft is saved as it changes, until the form is really sent.
import { isEdited, markSaved } from "./morph.js";
import { isShown, on } from "./site.js";

const RETRY_MS = 3000;
const form = document.querySelector("[data-draft]");
let unconfirmed = false;

// The address names the draft, so that a reload or Back returns to this very one.
history.replaceState(null, "", `?draft=${form.elements.draft.value}`);
// A page that the browser kept whole may be behind its draft, or show one that has been finished.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// htmx sends whichever button has the focus, so saving what was typed would press that button too.
form.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
  if (elt === form) for (const { name } of form.querySelectorAll("button[name]")) delete parameters[name];
});
form.addEventListener("htmx:beforeRequest", (event) => {
  if (form.ariaBusy) return event.preventDefault();
  markSaved(form);
  unconfirmed = true;
});
form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status === 200) unconfirmed = false;
});
form.addEventListener("submit", () => htmx.trigger(form, "htmx:abort"));

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  form.addEventListener(failure, ({ detail: { xhr } }) => {
    form.querySelector("[data-unreachable]").hidden = false;
    if (xhr.status === 0 || xhr.status >= 500) setTimeout(() => htmx.trigger(form, "retry"), RETRY_MS);
  });
}

addEventListener("beforeunload", (event) => {
  if (!form.ariaBusy && (unconfirmed || isEdited(form))) event.preventDefault();
});

// By name and not by id, so that it works however a game draws the field, and wherever it folds it away.
on("click", "[data-leads-to]", (link, event) => {
  const fields = [...form.elements].filter(({ name }) => name === link.dataset.leadsTo);
  const field = fields.find(({ checked }) => checked) ?? fields[0];
  if (!field) return;
  event.preventDefault();
  let shown = field;
  for (let around = field; around !== form; around = around.parentElement) {
    if (around.localName === "details") around.open = true;
  }
  while (!isShown(shown)) shown = shown.parentElement;
  shown.scrollIntoView({ block: "center" });
  field.focus({ preventScroll: true });
});
