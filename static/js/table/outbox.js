// Commands that the server has not answered yet. They outlive the tab, and are sent again under the same id
// until it does: it is the server that makes sure each happens once.
//
// One tab at a time holds a command, sends it and shows its answer. Plain http has no Web Locks, so a hold is a
// mark that its tab keeps renewing. If the tab closes, sleeps or dies, the seat's next tab takes over.
import * as kept from "../kept.js";

const RENEW_MS = 1000;
const HOLD_MS = 4000;

// crypto.randomUUID doesn't exist on a home network's plain http.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export class Outbox {
  #tab = newId();
  #sent = null;
  #renewing = setInterval(() => this.#hold() && this.flush(), RENEW_MS);

  constructor(seat, list, send) {
    // Each command has a name of its own, so that two tabs never write over each other's.
    this.prefix = `outbox:${seat}:`;
    this.list = list;
    this.send = send;
    kept.watch(this.prefix, () => {
      this.#show();
      this.flush();
    });
    addEventListener("pagehide", () => this.#letGo());
    addEventListener("beforeunload", (event) => this.commands.every(this.#isSafe) || event.preventDefault());
    this.#hold();
    this.#show();
  }

  /** Oldest first, whichever tab made them. */
  get commands() {
    const commands = kept.names(this.prefix).map(kept.get).filter(Boolean);
    return commands.sort((one, other) => one.place - other.place || one.id.localeCompare(other.id));
  }

  /** `about` has a `label`, and whatever else its sender wants back with the answer. */
  add(fields, about) {
    const id = newId();
    fields.set("id", id);
    const place = (this.commands.at(-1)?.place ?? 0) + 1;
    this.#keep({ ...about, id, place, form: String(fields) }, Date.now());
    this.#show();
    this.flush();
    return id;
  }

  /** One at a time, so that a command which the server puts off is never overtaken. */
  async flush({ again = false } = {}) {
    const [oldest] = this.commands;
    if (oldest?.tab !== this.#tab || (oldest.id === this.#sent && !again)) return;
    this.#sent = oldest.id;
    if (!(await this.send(oldest.form)) && this.#sent === oldest.id) this.#sent = null;
  }

  /** Returns the command that has been answered. An answer that names none is about the last that was sent. */
  settle(id) {
    const name = this.prefix + (id ?? this.#sent);
    const command = kept.get(name);
    kept.remove(name);
    this.#show();
    this.flush();
    return command;
  }

  /** This tab will never send again. Another may, once its person has logged in. */
  close() {
    clearInterval(this.#renewing);
    this.#letGo();
  }

  #isSafe = ({ id }) => kept.outlivesTab(this.prefix + id);

  #keep(command, heldAt) {
    kept.set(this.prefix + command.id, { ...command, tab: this.#tab, heldAt });
  }

  /** Renews this tab's holds and takes over those that have lapsed. Returns whether it holds any. */
  #hold() {
    const now = Date.now();
    const held = this.commands.filter(({ tab, heldAt }) => tab === this.#tab || Math.abs(now - heldAt) > HOLD_MS);
    for (const command of held) this.#keep(command, now);
    return held.length > 0;
  }

  #letGo() {
    for (const command of this.commands) if (command.tab === this.#tab) this.#keep(command, 0);
  }

  #show() {
    const lines = this.commands.map((command) => {
      const warning = this.#isSafe(command) ? "" : " (keep this tab open)";
      return Object.assign(document.createElement("li"), {
        textContent: `Not confirmed yet${warning}: ${command.label}`,
      });
    });
    this.list.replaceChildren(...lines);
  }
}
