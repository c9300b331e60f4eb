// What this browser keeps for the person who is signed in. It outlives the tab, and their other tabs share it.
// It is wiped when they log out, or when anyone else signs in here.

const ANYONES = "kept:";
const person = document.body.dataset.person;
const mine = `${ANYONES}${person ?? ""}:`;

// When storage is full or switched off, a value lasts as long as the page.
const inMemory = new Map();

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const storedKeys = (prefix) => (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(prefix));

export function get(name) {
  return JSON.parse(inMemory.get(name) ?? withStorage((storage) => storage.getItem(mine + name)) ?? "null");
}

export function set(name, value) {
  inMemory.set(name, JSON.stringify(value));
  const stored = withStorage((storage) => {
    storage.setItem(mine + name, inMemory.get(name));
    return true;
  });
  if (stored) inMemory.delete(name);
  else withStorage((storage) => storage.removeItem(mine + name)); // An older value must not come back in its place.
}

export function remove(name) {
  inMemory.delete(name);
  withStorage((storage) => storage.removeItem(mine + name));
}

export const outlivesTab = (name) => !inMemory.has(name);

export function names(prefix) {
  const stored = storedKeys(mine + prefix).map((key) => key.slice(mine.length));
  return [...stored, ...[...inMemory.keys()].filter((name) => name.startsWith(prefix))];
}

/** Tells of what another tab does to the names that begin so. */
export function watch(prefix, changed) {
  addEventListener("storage", ({ key }) => key?.startsWith(mine + prefix) && changed());
}

export function wipe() {
  for (const name of names("")) remove(name);
}

for (const key of person ? storedKeys(ANYONES) : []) {
  if (!key.startsWith(mine)) localStorage.removeItem(key);
}
