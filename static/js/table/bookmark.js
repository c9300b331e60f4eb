// Tells the server how far this seat has read, for the line in the log and the count on the home page.
import { postAsSeat } from "./seat.js";

const EVERY_MS = 20000;

export function keepBookmark(url, readUpTo) {
  let saved = null;
  let read = null;
  async function save() {
    read = readUpTo() ?? read;
    if (!read || read === saved) return;
    const cursor = read;
    const response = await postAsSeat(url, new URLSearchParams({ cursor }), { keepalive: true }).catch(() => null);
    if (response?.ok) saved = cursor; // Otherwise the next turn tries again.
  }
  setInterval(() => document.hidden || save(), EVERY_MS);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
