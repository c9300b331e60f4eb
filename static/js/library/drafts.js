// What has been typed stays on this device until it is saved or discarded. A draft keeps the revisions that it began
// from, so an old one meets a conflict and never overwrites a newer text.
import * as kept from "../kept.js";

const PREFIX = `prop:${document.body.dataset.seat}:`;
const keyOf = (form) => PREFIX + form.dataset.draftOf;

/** What the form holds, by name. Each field that is typed in has a `based_on.` beside it. */
export function valuesOf(form) {
  const names = [...form.querySelectorAll("[name^='based_on.']")].map(({ name }) => name.slice("based_on.".length));
  return Object.fromEntries(names.map((name) => [name, form.elements[name].value]));
}

export const basisOf = (form, name) => form.elements[`based_on.${name}`];

export function keep(form, changed) {
  const fields = changed.flatMap((name) => [form.elements[name], basisOf(form, name)]);
  kept.set(keyOf(form), Object.fromEntries([...fields, form.elements.command].map(({ name, value }) => [name, value])));
}

export const isSafe = (form) => kept.outlivesTab(keyOf(form));

export function restore(form) {
  for (const [name, value] of Object.entries(kept.get(keyOf(form)) ?? {})) {
    if (form.elements[name]) form.elements[name].value = value;
  }
}

export const discard = (form) => kept.remove(keyOf(form));

/** The words of a draft whose prop, case or note has gone. */
export function orphanedBy(id) {
  const drafts = kept.names(PREFIX).filter((name) => name.includes(`/${id}/`));
  const fields = drafts.flatMap((name) => Object.entries(kept.get(name)));
  return fields.filter(([name]) => !/^(based_on\.|command$|image$|case$|kind$)/.test(name)).map(([, value]) => value);
}

export function markInLists() {
  const drafted = kept.names(PREFIX).join();
  for (const link of document.querySelectorAll(".listed [data-prop]")) {
    link.classList.toggle("drafted", drafted.includes(`/${link.dataset.prop}/`));
  }
}

/** Another tab has saved or discarded its own draft of something. */
export const watch = (changed) => kept.watch(PREFIX, changed);
export const exists = (form) => Boolean(kept.get(keyOf(form)));

// Pulsetable 0.1 kept its drafts under the bare key, and their pictures apart.
try {
  indexedDB.deleteDatabase("prop-drafts");
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    kept.set(key, JSON.parse(localStorage.getItem(key)));
    localStorage.removeItem(key);
  }
} catch {
  // Storage is switched off, so there are none.
}
