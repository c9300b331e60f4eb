// Keeps a GM told of the tunnel, which may fail or move while their own page stays connected.
const EVERY_MS = 4000;
const banner = document.getElementById("address-news");
let shown = "";

async function look() {
  try {
    const response = await fetch(banner.dataset.from, { signal: AbortSignal.timeout(2 * EVERY_MS) });
    if (response.status === 404) return banner.remove();
    const news = response.ok ? (await response.text()).trim() : shown;
    if (news !== shown) banner.innerHTML = news;
    shown = news;
  } catch {
    // Offline: the next look tries again.
  }
  setTimeout(look, EVERY_MS);
}

look();
