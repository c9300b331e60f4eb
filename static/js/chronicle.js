// Searching as you type, the replay's controls, and sending a link from a phone.
import { on } from "./site.js";

const PACE = 1200;
const unreachable = document.getElementById("unreachable");
const scrubber = document.getElementById("scrubber");
let playing;

// The address follows the search or the moment, so that it can be reloaded or sent.
on("htmx:afterRequest", "#filters, #scrubber", (_form, { detail }) => {
  if (detail.xhr.status === 200) history.replaceState(null, "", detail.xhr.responseURL);
});

document.addEventListener("htmx:afterSwap", () => (unreachable.hidden = true));
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.xhr.status === 404) return location.reload(); // The link has been revoked.
    unreachable.hidden = false;
    if (scrubber) play(false);
  });
}

function goTo(moment) {
  scrubber.moment.value = moment;
  scrubber.moment.dispatchEvent(new Event("input", { bubbles: true }));
}

const atTheEnd = () => scrubber.moment.value === scrubber.moment.max;

function play(onwards) {
  clearInterval(playing);
  scrubber.querySelector("[data-plays]").ariaPressed = onwards;
  if (!onwards) return;
  const advance = () => {
    goTo(atTheEnd() ? 1 : scrubber.moment.valueAsNumber + 1);
    if (atTheEnd()) play(false);
  };
  playing = setInterval(advance, PACE);
  advance();
}

on("input", "#scrubber", (form, event) => {
  const points = form.querySelector("select");
  if (event.isTrusted) play(false);
  if (event.target === points) return goTo(points.value);
  form.querySelector("output").value = form.moment.value;
  if (points) points.value = [...points.options].find(({ value }) => value === form.moment.value)?.value ?? "";
});
on("click", "[data-plays]", (button) => play(button.ariaPressed !== "true"));
on("click", "[data-steps]", ({ dataset }) => {
  play(false);
  goTo(scrubber.moment.valueAsNumber + Number(dataset.steps));
});

for (const button of document.querySelectorAll("[data-sends]")) button.hidden = !navigator.share;
on("click", "[data-sends]", ({ dataset }) => navigator.share({ url: dataset.sends }).catch(() => {})); // Cancelled.

// The GM types the next date in their own zone, whose offset may be another by then.
const schedule = document.getElementById("schedule");
if (schedule) schedule.querySelector("[data-zone]").textContent = "your time zone";
schedule?.addEventListener("formdata", ({ formData }) => {
  const ahead = -new Date(schedule.querySelector("input[name=at]").value).getTimezoneOffset() || 0;
  formData.set("offset", (ahead < 0 ? "-" : "+") + new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16));
});
