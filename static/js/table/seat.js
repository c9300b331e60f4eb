// Whose page this is. Every request names the seat, so a tab that is left open never acts as the next person to sign in.
import { csrfToken } from "../site.js";

export const seat = document.body.dataset.seat;

export function asSeat(path) {
  const url = new URL(path, location);
  url.searchParams.set("seat", seat);
  return url;
}

export function postAsSeat(path, body, options) {
  return fetch(asSeat(path), { method: "POST", body, headers: { "X-CSRFToken": csrfToken() }, ...options });
}
