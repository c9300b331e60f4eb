// Where a result lands at a seat, and the menu's switches for sound and touch.
import { isShown, on } from "../site.js";
import { land, takeBack } from "../stage/landing.js";
import { Senses } from "../stage/senses.js";

const senses = new Senses("senses");
const switches = document.getElementById("senses").elements;

/** A phone shows the stage on one tab only. Beside its actions, a result lands over the newest entries. */
function place() {
  const [stage, { tab }] = [document.getElementById("stage"), document.getElementById("panes").dataset];
  const onAPhone = isShown(document.querySelector(".tabs"));
  if (!onAPhone || tab === "team") return stage.closest(".theatre");
  return tab === "log" ? null : document.querySelector(".to-newest");
}

/** After each frame has been drawn. */
export function perform({ entries, amended, missed }) {
  takeBack(amended);
  senses.follow(missed ? null : land(entries, place()), { missed });
}

on("click", "[data-opens=menu]", () => {
  for (const box of switches) box.checked = senses.wanted.includes(box.name);
  switches.heartbeat.parentElement.hidden = !senses.hasHearts;
  switches.buzz.parentElement.hidden = !(navigator.vibrate && matchMedia("(pointer: coarse)").matches);
});

on("change", "#senses", () => senses.want([...switches].filter((box) => box.checked).map((box) => box.name)));
