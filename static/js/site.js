// What every page does.
import "./taps.js";
import * as kept from "./kept.js";
import "./morph.js";
import { localiseTimes } from "./times.js";

const ALREADY_SENT = "This form has been sent, and the server has not answered yet. Send it a second time?";
const UNSENT = "Something that you did at a table has not reached it yet, and will be lost. Go on?";

// Read each time, because logging in from another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )pulsetable_csrf=([^;]*)/)?.[1] ?? "";

/** Runs `handle` with the nearest element that matches, whenever it joined the page. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// Some browsers lay out what a closed fold holds, so having a box is not enough.
export const isShown = (element) =>
  element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");

localiseTimes(document);
document.addEventListener("htmx:load", (event) => localiseTimes(event.target));
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});
// A request that a newer one has overtaken is no error, though htmx logs it as one. It ends as an empty answer.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  xhr.onabort = xhr.onload;
});

on("click", "[data-print]", () => print());
export function isOver(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

on("click", "[data-opens]", (button) => document.getElementById(button.dataset.opens).showModal());
on("click", "[data-closes]", (button) => button.closest("dialog").close());
// A tap beside an aside lands on its backdrop, which counts as the dialog itself.
on("click", "dialog.aside", (aside, event) => event.target === aside && !isOver(aside, event) && aside.close());

// An empty figure stands for its placeholder, so an arrow key steps from there.
on("keydown", "input[type=number][placeholder]", (field, { key }) => {
  if (key === "ArrowUp" || key === "ArrowDown") field.value ||= field.placeholder;
});

// navigator.clipboard doesn't exist on a home network's plain http.
on("click", "[data-copies]", (button) => {
  document.getElementById(button.dataset.copies).select();
  if (document.execCommand("copy")) button.querySelector("span").textContent = "Copied";
});

// Reload and Back then fetch this page, and don't post its form again.
if ("answersPost" in document.body.dataset) history.replaceState(null, "", location.href);

// On a slow connection, a second sending would make a second campaign or character.
on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  const unsent = "signsOut" in form.dataset && kept.names("outbox:").length;
  const question = unsent ? UNSENT : form.ariaBusy && ALREADY_SENT;
  if (question && !confirm(question)) return event.preventDefault();
  form.ariaBusy = "true";
  if ("signsOut" in form.dataset) kept.wipe();
});
on("input", "form[aria-busy]", (form) => form.removeAttribute("aria-busy"));
addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
