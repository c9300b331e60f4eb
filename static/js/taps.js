// Which presses were meant, on every page. One that wasn't is stopped here, before any other script hears of it.
//
//   data-repeats     on a button: a stepper, where every tap counts however quick
//   data-enter-sends on a form that spends, pays and finishes nothing: Enter in a field sends it
//   data-confirm     on a button: a question to ask first

const DOUBLE_CLICK_MS = 400;

let lastTap = null;
let pressed = null;

const intercept = (type, handle) => addEventListener(type, handle, { capture: true });

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** By place as well as by button, since the answer to the first half may put another button under the finger. */
function isSecondHalf(button, { detail, timeStamp, clientX, clientY }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const first = lastTap;
  const [x, y] = detail ? [clientX, clientY] : [(left + right) / 2, (top + bottom) / 2];
  const repeats = "repeats" in button.dataset;
  lastTap = { button, x, y, timeStamp, repeats };
  if (!first || (repeats && first.repeats)) return false;
  const inPlace = first.button === button || (left < first.x && first.x < right && top < first.y && first.y < bottom);
  // A mouse counts its own clicks, at its owner's pace. A touch screen may not.
  return inPlace && (detail > 1 || timeStamp - first.timeStamp < DOUBLE_CLICK_MS);
}

/** A phone's Go key may come with no key event, so it is known by a form being sent from a field, with no button pressed. */
function isUnwantedEnter(form, button) {
  const field = document.activeElement;
  if (!form || field.form !== form || !field.matches("input, select") || (button && button === pressed)) return false;
  if ("enterSends" in form.dataset) return false;
  return form.matches("[data-command], [data-draft], #composer") || Boolean(button?.matches(".danger, [data-confirm]"));
}

// Safari leaves the focus in a field when a button is pressed, and so does a shortcut key.
intercept("mousedown", ({ target }) => {
  pressed = target.closest?.("button");
});

intercept("click", (event) => {
  const button = event.target.closest?.("button");
  if (!button) return;
  if (event.detail || !event.isTrusted) pressed = button;
  const question = button.dataset.confirm;
  const unmeant = isUnwantedEnter(button.form, button) || isSecondHalf(button, event);
  if (unmeant || (question && !confirm(question))) stop(event);
  setTimeout(() => {
    pressed = null;
  });
});

intercept("submit", (event) => isUnwantedEnter(event.target, event.submitter) && stop(event));

// A held Enter clicks again and again.
intercept("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("input, button:not([data-repeats])")) stop(event);
});

// Whoever types between two taps meant both.
intercept("input", () => {
  lastTap = null;
  pressed = null;
});
