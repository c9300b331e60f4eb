// Asks every second whether anything has changed. Nothing is held open, so a revoked link gets nothing more.
import { morph } from "./morph.js";

const overlay = document.getElementById("overlay");

if (!CSS.supports("color", "color-mix(in srgb, red, blue)")) import("./older_obs.js");

async function refresh() {
  try {
    const response = await fetch(`?showing=${overlay.dataset.digest}`, { signal: AbortSignal.timeout(10_000) });
    if (response.status === 404) return overlay.replaceChildren();
    if (response.status === 200) {
      morph(overlay, await response.text());
      overlay.dataset.digest = response.headers.get("X-Digest");
    }
  } catch {
    // The stream keeps its last picture until the server is back.
  }
  setTimeout(refresh, 1000);
}

setTimeout(refresh, 1000);
