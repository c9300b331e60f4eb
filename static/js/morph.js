// Updating part of a page in place, without disturbing what its reader is doing there.
import { localiseTimes } from "./times.js";

const WITHDRAWN = " (no longer offered)";

const edited = new WeakSet();

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" ? target.form?.elements[target.name] : null;
  for (const field of group instanceof RadioNodeList ? group : [target]) edited.add(field);
});

/** The server has what was typed here, so it may overwrite it again. */
export function markSaved(form) {
  for (const field of form.elements) edited.delete(field);
}

export const isEdited = (form) => [...form.elements].some((field) => edited.has(field));

const callbacks = {
  beforeAttributeUpdated: (name, node) => (["value", "checked"].includes(name) ? !edited.has(node) : name !== "open"),
  // An edited field keeps what was typed, but resets to what the server said last.
  afterNodeMorphed(node, drawn) {
    if (!edited.has(node) || node.localName !== "input") return;
    const { checked, type } = node;
    if (["checkbox", "radio"].includes(type)) Object.assign(node, { checked, defaultChecked: drawn.defaultChecked });
    else node.defaultValue = drawn.defaultValue;
  },
  // These are filled by a request of their own.
  beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
  beforeNodeRemoved: (node) => node.localName !== "rule-refusal",
};

/** A command's choice that has been withdrawn stays chosen, for the server to refuse. Another must not go in its place. */
function chooseAgain(select, { value, text }) {
  const offered = [...select.options].find((option) => option.value === value && !option.disabled);
  const withdrawn = new Option(text.replace(WITHDRAWN, "") + WITHDRAWN, value, false, true);
  if (offered) offered.selected = true;
  else if (select.form?.dataset.command) select.add(withdrawn);
}

export function morph(target, content, morphStyle = "innerHTML") {
  const choices = [...target.querySelectorAll("select option:checked")]
    .map((option) => [option.closest("select"), { value: option.value, text: option.text }])
    .filter(([select]) => edited.has(select));
  const hadFocus = target.contains(document.activeElement);
  const parent = target.parentElement;
  Idiomorph.morph(target, content, { morphStyle, callbacks });
  const element = target.isConnected ? target : parent;
  for (const [select, choice] of choices) chooseAgain(select, choice);
  // The control has gone, as a decision's buttons do. The keyboard goes on from here, and not from the top of the page.
  if (hadFocus && document.activeElement === document.body) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
  // Processed again in mid-request, a form would forget the requests that are queued behind that one.
  for (const changed of morphStyle === "innerHTML" ? element.children : [element]) htmx.process(changed);
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    localiseTimes(fragment);
    morph(target, [...fragment.childNodes]);
    return [];
  },
});
