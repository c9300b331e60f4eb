// A sheet's notes save as they are typed, and keep trying if the network drops.
import { on } from "./site.js";

const RETRY_MS = 3000;
const FITS_A_COLUMN = 400;
const unsaved = new Set();
const say = (form, text) => (form.querySelector("[data-progress]").textContent = text);

on("input", ".note", (form) => {
  unsaved.add(form);
  say(form, "Saving…");
});

on("htmx:afterRequest", ".note", (form, { detail }) => {
  if (detail.xhr.status === 404) {
    say(form, "Not saved: this sheet is gone, or no longer yours to edit. Copy your text before you leave.");
  } else if (!detail.successful || detail.xhr.status === 0) {
    say(form, "Not saved yet: the server can't be reached. Trying again…");
    setTimeout(() => htmx.trigger(form, "retry"), RETRY_MS);
  } else if (form.querySelector("[data-saved]") && detail.requestConfig.parameters.text === form.elements.text.value) {
    unsaved.delete(form);
  }
});

on("click", "[data-settles]", (button) => {
  const { form } = button;
  form.elements.revision.value = button.dataset.revision;
  const theirs = form.querySelector("[data-theirs]").textContent;
  const mine = form.elements.text.value;
  form.elements.text.value = { mine, theirs, both: `${theirs}\n\n${mine}` }[button.dataset.settles];
  htmx.trigger(form, "retry");
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

// A text box can't run on to a second page, and a paragraph can.
addEventListener("beforeprint", () => {
  for (const form of document.querySelectorAll(".note")) {
    const { value } = form.elements.text;
    form.querySelector(".printed").textContent = value;
    form.classList.toggle("long", value.length > FITS_A_COLUMN);
  }
});
