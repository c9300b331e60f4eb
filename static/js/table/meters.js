// The GM's controls for each character go on that character's meter. The stage is the same for everyone, so they
// come hidden in the console, and are copied from there.
//
//   data-controls-of  in the console: the character on whose meter its content goes
//   data-quiet        in such content: shown while that seat has not acted lately
//   data-awaited      in such content: shown until that seat answers the GM's question
import { morph } from "../morph.js";
import { premisesOf } from "./controls.js";
import { openQuestion, quietAmong } from "./turns.js";

const copied = new WeakMap();

function copyOf(source) {
  const copy = document.createElement("div");
  copy.className = "row";
  copy.innerHTML = source.innerHTML;
  const premises = Object.assign(document.createElement("span"), { hidden: true });
  premises.dataset.meantFor = new URLSearchParams(premisesOf(source));
  copy.append(premises);
  return copy;
}

export function fillMeters() {
  const seats = [...document.querySelectorAll("#console [data-quiet]")].map(({ dataset }) => dataset.quiet);
  if (!seats.length) return;
  const [quiet, question] = [quietAmong(seats), openQuestion()];
  const actingFor = document.querySelector("#actions [data-character]")?.dataset.character;
  for (const place of document.querySelectorAll(".meter-controls")) {
    const { character } = place.dataset;
    const copies = document.createElement("div");
    copies.append(...[...document.querySelectorAll(`[data-controls-of="${character}"]`)].map(copyOf));
    for (const mark of copies.querySelectorAll("[data-quiet]")) mark.hidden = !quiet.includes(mark.dataset.quiet);
    for (const mark of copies.querySelectorAll("[data-awaited]"))
      mark.hidden = !question?.waitsOn(mark.dataset.awaited);
    copies.querySelector("[data-acts-for]")?.setAttribute("aria-pressed", character === actingFor);
    if (copied.get(place) === copies.innerHTML) continue;
    copied.set(place, copies.innerHTML);
    morph(place, copies.innerHTML);
  }
}
