// Turning a tap into a command, and the server's answer into something to see. Which taps count is in ../taps.js.
//
//   data-command        on a form or a button: the action
//   data-fields         on a button: fields of its own, as a query string
//   data-chooses-fields on a select: each option's value is such a query string
//   data-takes          on a submit button: the only fields of its form that it sends
//   data-rolls          it rolls dice, so real ones typed in its panel go with it
//   data-intends        the intent typed in its panel goes with it
//   data-character      on any ancestor: whom it is for
//   data-meant-for      on a child of any ancestor: the premises that it was drawn under, as a query string
//   data-key            a keyboard shortcut
import { markSaved } from "../morph.js";
import { isShown, on } from "../site.js";

/** For each command that a control of this page sent, what to do with its answer. */
const awaited = new Map();
/** Forms that have been typed in since they were last sent. An answer must not empty them. */
const typedSince = new WeakSet();

export const characterOf = (element) => element.closest("[data-character]")?.dataset.character;
const labelOf = (button) => button?.ariaLabel ?? button?.innerText.split("\n")[0] ?? "a command";

function realDice(control) {
  return control.closest("[data-rolls]") && control.closest("[data-panel]")?.querySelector("[name=faces]");
}

function intentBox(control) {
  const intends = control.closest("[data-intends]") ?? control.form?.closest("[data-intends]");
  return intends?.closest("[data-panel]")?.querySelector("[data-intent]");
}

/** Outermost first, so that the nearest has the last word. */
export function premisesOf(element) {
  if (!element) return [];
  const own = element.querySelector(":scope > [data-meant-for]")?.dataset.meantFor;
  return [...premisesOf(element.parentElement), ...new URLSearchParams(own)];
}

function fieldsOf(form, button) {
  const source = button ?? form;
  const takes = button?.dataset.takes?.split(" ");
  const typed = form ? [...new FormData(form, button)].filter(([name]) => !takes || takes.includes(name)) : [];
  const own = [form?.querySelector("[data-chooses-fields]")?.value, button?.dataset.fields];
  const fields = new URLSearchParams([
    ["action", (form ?? button).dataset.command],
    ["character", characterOf(source) ?? ""],
    ["faces", realDice(source)?.value ?? ""],
    ["intent", intentBox(source)?.value ?? ""],
    ...typed,
    ...new URLSearchParams(own.join("&")),
  ]);
  for (const [name, digest] of premisesOf(source)) fields.set(name, digest);
  return fields;
}

/** Beside the control, or else in a place that every tab of a phone shows. Refusals add up until the next tap. */
export function showRefusal(near, sentence) {
  const beside = near && isShown(near) && near.closest("form, .row, [data-panel]");
  const place = beside || document.getElementById("refusals");
  if ([...place.querySelectorAll("rule-refusal")].some(({ textContent }) => textContent === sentence)) return;
  const refusal = Object.assign(document.createElement("rule-refusal"), { textContent: sentence, role: "alert" });
  place.append(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

export function clearRefusals(within = document) {
  for (const refusal of within.querySelectorAll("rule-refusal")) refusal.remove();
}

/** Names what was tapped, since it is not at hand. */
export const showLateRefusal = ({ label }, sentence) => showRefusal(null, `“${label}” did not happen. ${sentence}`);

function act(post, form, button) {
  const source = button ?? form;
  const [fields, label, dice] = [fieldsOf(form, button), labelOf(button), realDice(source)];
  const id = post(fields, label, source, { once: !("repeats" in source.dataset) });
  if (!id) return;
  const intent = intentBox(source);
  for (const box of [dice, intent]) if (box) box.value = ""; // They are this roll's, and not the next one's too.
  typedSince.delete(form);
  source.ariaBusy = "true";

  awaited.set(id, ({ status, detail, field }) => {
    source.ariaBusy = null;
    if (status !== 200) {
      if (dice) dice.value ||= fields.get("faces");
      if (intent) intent.value ||= fields.get("intent");
      // A redrawn panel may have made the same element into another button.
      if (!isShown(source) || labelOf(button) !== label) return showLateRefusal({ label }, detail);
      const culprit = { faces: dice, intent }[field] ?? form?.elements[field];
      showRefusal(culprit instanceof Element && isShown(culprit) ? culprit : source, detail);
    } else if (form && !typedSince.has(form)) {
      markSaved(form);
      form.reset();
      form.closest("dialog")?.close();
    }
  });
}

export function listenForCommands(post) {
  on("input", "form[data-command]", (form) => typedSince.add(form));
  on("submit", ":is([data-panel], #drawer) form[data-command]", (form, event) => {
    event.preventDefault();
    act(post, form, event.submitter);
  });
  // Enter puts a phone's keyboard away, and lets the rolls' own keys work. It rolls nothing.
  on("keydown", "[data-intent]", (box, { key, isComposing }) => key === "Enter" && !isComposing && box.blur());
  on("click", "button[data-command]", (button, event) => {
    event.preventDefault();
    act(post, null, button);
  });
}

/** Returns whether the command came from a control of this page. */
export function answered(id, answer) {
  awaited.get(id)?.(answer);
  return awaited.delete(id);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!document.getElementById("shortcuts").checked) return;
  const button = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (button && isShown(button)) button.click();
});
