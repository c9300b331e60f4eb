// The GM's controls for each character go on that character's meter. The stage is the same for everyone, so they
// come hidden in the console, and are copied from there.
//
//   data-controls-of  in the console: the character on whose meter its content goes
//   data-quiet        in such content: shown while that seat has not acted lately
import { morph } from "../morph.js";
import { premisesOf } from "./controls.js";

const NOT_PLAY = /^(hand|seat|note|session|campaign|dice)\./;
const FEWEST_TURNS = 6;
const copied = new WeakMap();

/** The seats with no part in the last two rounds of the table, going by this page's own log. */
function quietAmong(seats) {
  const turns = [...document.querySelectorAll("#entries .entry:not(.undone)")]
    .map(({ dataset }) => dataset)
    .filter(({ from, kind }) => seats.includes(from) && !NOT_PLAY.test(kind));
  const commands = [...new Map(turns.map(({ madeBy, from }) => [madeBy, from])).values()];
  const lately = Math.max(FEWEST_TURNS, 2 * seats.length);
  return commands.length < lately ? [] : seats.filter((seat) => !commands.slice(-lately).includes(seat));
}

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
  const quiet = quietAmong(seats);
  const actingFor = document.querySelector("#actions [data-character]")?.dataset.character;
  for (const place of document.querySelectorAll(".meter-controls")) {
    const { character } = place.dataset;
    const copies = document.createElement("div");
    copies.append(...[...document.querySelectorAll(`[data-controls-of="${character}"]`)].map(copyOf));
    for (const mark of copies.querySelectorAll("[data-quiet]")) mark.hidden = !quiet.includes(mark.dataset.quiet);
    copies.querySelector("[data-acts-for]")?.setAttribute("aria-pressed", character === actingFor);
    if (copied.get(place) === copies.innerHTML) continue;
    copied.set(place, copies.innerHTML);
    morph(place, copies.innerHTML);
  }
}
