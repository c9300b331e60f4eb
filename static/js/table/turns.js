// Who has had a turn lately, and who still owes the GM an answer. This page's own log says, so no frame has to.
import { seat } from "./seat.js";

const NOT_PLAY = /^(hand|knock|seat|note|session|campaign|dice|spotlight)\./;
const FEWEST_TURNS = 6;
/** A question lapses once this many entries have followed it. */
const LONGEST_WAIT = 30;

const standing = () => [...document.querySelectorAll("#entries .entry:not(.undone)")];
const isPlay = ({ dataset }) => !NOT_PLAY.test(dataset.kind);

/** The seats with no part in the last two rounds of the table. */
export function quietAmong(seats) {
  const turns = standing().filter((entry) => isPlay(entry) && seats.includes(entry.dataset.from));
  const commands = [...new Map(turns.map(({ dataset }) => [dataset.madeBy, dataset.from])).values()];
  const lately = Math.max(FEWEST_TURNS, 2 * seats.length);
  return commands.length < lately ? [] : seats.filter((each) => !commands.slice(-lately).includes(each));
}

/** The GM's question to everyone, if one is open, and whether it still waits on a seat. */
export function openQuestion() {
  const recent = standing().slice(-LONGEST_WAIT);
  const place = recent.findLastIndex(({ dataset }) => /^(question\.ask|session\.close)$/.test(dataset.kind));
  if (recent[place]?.dataset.kind !== "question.ask") return null;
  const since = recent.slice(place + 1).filter(isPlay);
  return {
    text: recent[place].querySelector(":scope > p").textContent,
    waitsOn: (each) => !since.some(({ dataset }) => dataset.from === each),
  };
}

export function showQuestion() {
  const banner = document.getElementById("question");
  if (!banner) return;
  const question = openQuestion();
  banner.hidden = !question?.waitsOn(seat);
  if (question) banner.querySelector("q").textContent = question.text;
}
