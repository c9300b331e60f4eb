// A display follows the table as a seat's page does, and sends nothing back.
import { cardOf, land, takeBack } from "../stage/landing.js";
import { Connection } from "../table/connection.js";
import { updatePanel } from "../table/fragments.js";
import { fit } from "./fitting.js";
import { senses } from "./sound_switch.js";

const RESULTS_HELD = 10;

const display = document.body.dataset;
const byId = (id) => document.getElementById(id);
const results = byId("results");

function showLastResult() {
  const last = [...results.children].findLast((entry) => !entry.matches(".undone"));
  byId("last-result").replaceChildren(...(last ? [cardOf(last)] : []));
}

function hold(entries, amended) {
  for (const { id, html } of entries) if (!byId(`entry-${id}`)) results.insertAdjacentHTML("beforeend", html);
  for (const { id, html } of amended) if (byId(`entry-${id}`)) byId(`entry-${id}`).outerHTML = html;
  while (results.children.length > RESULTS_HELD) results.firstElementChild.remove();
  showLastResult();
}

const connection = new Connection(display, {
  query({ panels }) {
    const query = new URLSearchParams({ after: display.cursor });
    for (const panel of panels ? document.querySelectorAll("[data-panel]") : []) {
      query.append("panel", `${panel.id}:${panel.dataset.panel}`);
    }
    return query;
  },

  frame({ entries, amended, panels, cursor, missed }) {
    const whole = Object.entries(panels).map(([id, change]) => updatePanel(byId(id), change));
    display.cursor = cursor ?? display.cursor;
    hold(entries, amended);
    if (panels.held_up) fit();
    takeBack(amended);
    senses.follow(missed ? null : land(entries, document.querySelector(".theatre")), { missed });
    if (whole.includes(false)) connection.open();
  },

  answer() {},

  changed() {
    document.querySelector("[data-when=offline]").hidden = connection.state !== "offline";
    display.state = connection.state;
    if (connection.state === "gone") location.reload();
  },
});

showLastResult();
connection.open();

// Nobody touches this screen all evening. The lock is lost whenever the page is hidden, and a battery saver refuses it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
