// Back closes what covers the table, and only then leaves it. Opening something adds one step to the history.

export const isBeside = (dialog) => getComputedStyle(dialog).position === "relative";

const covers = () => [...document.querySelectorAll("dialog[open]")].filter((each) => !isBeside(each));

// The step's address, while the page is on it.
let step = history.state?.covered ? location.href : null;

function addStep() {
  if (step || !covers().length) return;
  history.pushState({ covered: true }, "");
  step = location.href;
}

/** Changes the page's address, without disturbing the step. */
export function readdress(url) {
  history.replaceState(history.state, "", url);
  step &&= location.href;
}

new MutationObserver(addStep).observe(document.body, { subtree: true, attributeFilter: ["open"] });

addEventListener("popstate", ({ state }) => {
  const left = step && new URL(step);
  step = state?.covered ? location.href : null;
  if (step || left?.hash !== location.hash) return; // Forward, or a skip link.
  readdress(left);
  // If it was closed some other way, the step is spent, and Back means what it always does.
  if (!covers().length) history.back();
  for (const cover of covers()) cover.close();
});
