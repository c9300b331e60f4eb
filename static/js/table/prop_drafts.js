// What a GM has typed or chosen for a prop stays on this device until it is saved or discarded. A draft keeps the
// revisions that it began from, so an old one meets a conflict and never overwrites a newer text.
import * as kept from "../kept.js";
import { on } from "../site.js";

const keyOf = (form) => `prop:${document.body.dataset.seat}:${form.getAttribute("action")}`;
const fieldsOf = (form) => [...form.elements].filter(({ name, type }) => name && !["file", "submit"].includes(type));
const property = (field) => (field.type === "checkbox" ? "checked" : "value");

/** Images are too large for localStorage. A browser that refuses IndexedDB still keeps the text. */
function withImages(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("prop-drafts");
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore("images");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("images", "readwrite");
      const request = ask(transaction.objectStore("images"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

export function keep(form) {
  const draft = Object.fromEntries(fieldsOf(form).map((field) => [field.name, field[property(field)]]));
  kept.set(keyOf(form), draft);
}

async function keepImage(input) {
  const [key, file] = [keyOf(input.form), input.files[0]];
  if (!file || file.size > input.form.dataset.largestUpload) return withImages((images) => images.delete(key));
  // Its bytes, because a phone may delete the file that it lent.
  const image = { name: file.name, type: file.type, bytes: await file.arrayBuffer() };
  await withImages((images) => images.put(image, key));
}

async function restoreImage(form) {
  const { image: uploaded, file: input } = form.elements;
  const shown = form.querySelector("[data-image]");
  shown.hidden = !uploaded.value;
  if (uploaded.value) shown.querySelector("img").src = shown.dataset.image.replace("IMAGE", uploaded.value);
  const image = await withImages((images) => images.get(keyOf(form)));
  if (!image || !input || input.files.length) return;
  const chosen = new DataTransfer();
  chosen.items.add(new File([image.bytes], image.name, { type: image.type }));
  input.files = chosen.files;
}

export function restore(form) {
  const draft = kept.get(keyOf(form));
  if (!draft) return;
  for (const field of fieldsOf(form)) field[property(field)] = draft[field.name] ?? field[property(field)];
  form.querySelector("[data-restored]").hidden = false;
  restoreImage(form);
}

export function discard(form) {
  kept.remove(keyOf(form));
  withImages((images) => images.delete(keyOf(form)));
}

// Pulsetable 0.1 kept its drafts under the bare key.
try {
  for (const key of Object.keys(localStorage).filter((each) =>
    each.startsWith(`prop:${document.body.dataset.seat}:`),
  )) {
    kept.set(key, JSON.parse(localStorage.getItem(key)));
    localStorage.removeItem(key);
  }
} catch {
  // Storage is switched off, so there are none.
}

// An image goes when its draft does, as it will when someone else signs in here.
withImages((images) => {
  const keys = images.getAllKeys();
  keys.onsuccess = () => {
    for (const key of keys.result) if (!kept.get(key)) images.delete(key);
  };
  return keys;
});

on("input", "#prop-editor", keep);
on("change", "#prop-editor [name=file]", keepImage);
on("click", "[data-discards]", (button) => discard(button.form));
