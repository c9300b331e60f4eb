// What the rules editor adds to a builder's draft: where the keyboard goes next, and words put in by a tap.
import { isEdited } from "./morph.js";
import { on } from "./site.js";

const RETRY_MS = 3000;
const form = document.getElementById("editor");
const unreachable = form.querySelector("[data-unreachable]").textContent;
const scrolled = { true: 0, false: 0 };
let formula = null;

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function goOn() {
  for (const field of form.querySelectorAll("[aria-invalid]")) unfold(field);
  const control = document.getElementById(document.getElementById("parts").dataset.focus);
  if (!control || isEdited(form)) return; // On a slow line, they may be typing somewhere else by now.
  if (form.classList.contains("previewing")) flip();
  unfold(control);
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: control.matches("button") ? "nearest" : "center" });
  if (!control.ariaInvalid) control.select?.();
}

/** A phone shows the forms or the preview, and each keeps its place. */
function flip() {
  const previewing = form.classList.toggle("previewing");
  document.getElementById("flip").ariaPressed = previewing;
  return previewing;
}

on("click", "#flip", () => {
  const y = scrollY;
  const previewing = flip();
  scrolled[!previewing] = y;
  scrollTo(0, scrolled[previewing]);
});

form.addEventListener("htmx:afterSwap", goOn);
goOn();

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  form.addEventListener(failure, ({ detail: { xhr } }) => {
    const isRefusal = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    form.querySelector("[data-unreachable]").textContent = isRefusal ? xhr.responseText : unreachable;
    if (xhr.status === 429) setTimeout(() => htmx.trigger(form, "retry"), RETRY_MS);
  });
}

on("focusin", "[data-formula]", (field) => {
  formula = field;
});
// The field keeps its caret, and a phone its keyboard.
on("mousedown", "#inserts", (_, event) => event.preventDefault());
on("click", "[data-inserts]", ({ dataset: { inserts } }) => {
  if (!formula?.isConnected) return;
  const { value, selectionStart: start, selectionEnd: end } = formula;
  const spaced = /[^\s(]$/.test(value.slice(0, start)) ? ` ${inserts}` : inserts;
  const caret = start + spaced.length - Number(inserts.endsWith(")"));
  formula.setRangeText(spaced, start, end);
  formula.focus();
  formula.setSelectionRange(caret, caret);
  formula.dispatchEvent(new Event("input", { bubbles: true }));
});
