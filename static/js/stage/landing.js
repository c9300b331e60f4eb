// A result lands large on the stage for a moment. It is made from its line of the log, so it costs a frame nothing.
//
//   data-result  on an entry: it lands. If it is rare, this is its tone
//   data-drama   what is then called out

const LASTS_MS = 2600;
const DRAMA_LASTS_MS = 4200;
const MOST_DICE = 12;

let landed = null;
let lifting = null;

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

export const isPaused = () => Boolean(document.querySelector("#pause p"));

function die(face, sides) {
  const drawn = sides === 6 ? element("span", "die") : element("span", "die numbered", face);
  if (sides === 6) drawn.dataset.face = face;
  return drawn;
}

/** For a game that draws no dice of its own. */
function diceOf(entry) {
  const { faces, sides } = JSON.parse(entry.dataset.proof ?? "{}");
  if (!faces?.length || entry.querySelector(".row, .dice")) return [];
  const dice = faces.map((face, place) => die(face, Array.isArray(sides) ? sides[place] : sides));
  return [element("div", "row", element("span", "dice", ...dice))];
}

/** Who and what for, and beside them how it came out. */
export function cardOf(entry) {
  const [header, ...body] = entry.cloneNode(true).children;
  const who = element("p", "who", ...header.firstElementChild.childNodes);
  const rows = [...body.filter((each) => each.matches(".row")), ...diceOf(entry)];
  const words = element("div", "words", who, ...body.filter((each) => !rows.includes(each)));
  const card = element("div", "result", words, element("div", "outcome", ...rows));
  for (const each of card.querySelectorAll("[id]")) each.removeAttribute("id");
  const beyond = [...card.querySelectorAll(".die")].slice(MOST_DICE);
  beyond.shift()?.replaceWith("…");
  for (const each of beyond) each.remove();
  return card;
}

function lift() {
  clearTimeout(lifting);
  landed?.remove();
  landed = null;
}

/** A secret never lands: other people can see a screen, and hear it. Returns the entry that did, seen or not. */
export function land(arrivals, place) {
  if (isPaused()) return null;
  const entries = arrivals.map(({ id }) => document.getElementById(`entry-${id}`));
  const results = entries.filter((each) => each?.matches("[data-result]:not(.secret, .undone)"));
  const entry = results.findLast((each) => each.dataset.drama) ?? results.at(-1) ?? null;
  if (!entry || !place || document.hidden) return entry;
  const { drama, result: tone } = entry.dataset;
  const lasts = drama ? DRAMA_LASTS_MS : LASTS_MS;
  const card = cardOf(entry);
  if (drama) card.prepend(element("p", "drama", drama));
  lift();
  // The log announces it, and has all that can be tapped.
  landed = Object.assign(element("div", "landing", card), { inert: true });
  Object.assign(landed.dataset, { of: entry.id, tone });
  landed.style.setProperty("--lasts", `${lasts}ms`);
  place.append(landed);
  lifting = setTimeout(lift, lasts);
  return entry;
}

/** It goes at once if it is undone, or if the X-card is tapped. */
export function takeBack(amended) {
  if (isPaused() || amended.some(({ id }) => landed?.dataset.of === `entry-${id}`)) lift();
}
