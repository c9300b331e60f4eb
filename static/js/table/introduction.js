// A character's introduction stays until its player has read it, or begins to play.
import { on } from "../site.js";
import { readdress } from "./back.js";

const url = new URL(location);
url.searchParams.delete("introduce");
readdress(url);

const dismiss = () => document.getElementById("introduction")?.remove();

on("click", "[data-ends-introduction]", () => {
  dismiss();
  document.getElementById("log").focus({ preventScroll: true });
});
on("submit", "form[data-command], #composer", dismiss);
on("click", "button[data-command]", dismiss);
