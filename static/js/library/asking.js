// Asking the library something, as the seat whose page this is.
import { csrfToken } from "../site.js";

const PATIENCE_MS = 15_000;
export const UPLOAD_PATIENCE_MS = 300_000;
export const library = document.querySelector("meta[name=library]").content;

/** The response and its text, or null if the server was not reached. With a `body`, it is a POST. */
export async function ask(address, { body, patience = PATIENCE_MS } = {}) {
  const url = new URL(address, location);
  if (document.body.dataset.seat) url.searchParams.set("seat", document.body.dataset.seat);
  const posting = body && { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
  try {
    const response = await fetch(url, { ...posting, signal: AbortSignal.timeout(patience) });
    return response.ok
      ? { url: new URL(response.url), redirected: response.redirected, text: await response.text() }
      : null;
  } catch {
    return null; // Each caller says so in its own way.
  }
}

export const askForJson = async (...request) => JSON.parse((await ask(...request))?.text ?? "null");
