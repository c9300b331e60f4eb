// A display has no controls, so the whole screen is its switch for sound: a tap, or a remote's OK, goes to the next
// setting. A kiosk or a stream, which nobody can tap, is given `?sound` instead.
import { Senses } from "../stage/senses.js";

const HINT_MS = 6000;
const SETTINGS = [
  ["Sound is off", []],
  ["Dice and alarms", ["dice"]],
  ["Dice, alarms and the fastest heart", ["dice", "heartbeat"]],
];

const asked = new URLSearchParams(location.search).has("sound") ? SETTINGS.at(-1)[1] : undefined;
export const senses = new Senses("display-senses", asked);

const hint = document.getElementById("sound-hint");
const setting = () => Math.min(senses.wanted.length, senses.hasHearts ? 2 : 1);
let hiding = null;

function showHint(sentence = `${SETTINGS[setting()][0]}. Tap or press OK to change that.`) {
  Object.assign(hint, { textContent: sentence, hidden: false });
  clearTimeout(hiding);
  hiding = setTimeout(() => {
    if (senses.isWaiting) showHint("Tap or press OK to let the sound begin.");
    else hint.hidden = true;
  }, HINT_MS);
}

/** If the browser was waiting for a tap, that is all that this one does. */
function next() {
  const step = senses.isWaiting ? 0 : 1;
  senses.want(SETTINGS[(setting() + step) % (senses.hasHearts ? 3 : 2)][1]);
  showHint();
}

document.addEventListener("click", next);
document.addEventListener("keyup", ({ key }) => ["Enter", " "].includes(key) && next());
document.addEventListener("pointermove", () => showHint());
showHint();
