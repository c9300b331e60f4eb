// The line to the server: a WebSocket when there is one, and polling until there is.
import { postAsSeat } from "./seat.js";
import { trouble } from "./trouble.js";

const PING_MS = 4000;
const PATIENCE_MS = 5000;
const POLL_MS = 1500;
const LONGEST_RETRY_MS = 15000;
const RESEND_MS = 2000;
const LOG_REPLACED = 410;
const TOO_FAST = 429;
const NO_DATABASE = 503;

const patiently = () => ({ signal: AbortSignal.timeout(2 * PATIENCE_MS) });

export class Connection {
  state = "connecting";
  /** "unseated", "signed-out" or "deleted", once the state is "gone". */
  whyGone = null;
  #socket = null;
  #deadline = null;
  #retry = null;
  #resend = null;
  #failures = 0;
  #polling = false;
  #paused = false;
  #wakePoll = () => {};

  /** `page` says what it holds (`query`), and hears `frame`, `answer` and `changed`. */
  constructor(urls, page) {
    this.urls = urls;
    this.page = page;
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  /** The server answers over HTTP, but no socket gets through. */
  get blocked() {
    return this.state === "polling" && this.#failures >= 3;
  }

  open() {
    if (this.state === "gone") return;
    this.#hangUp();
    // Polls may change the panels while this socket opens, so only a fresh page says which it holds.
    const query = this.page.query({ panels: this.state === "connecting" && !this.#polling });
    // In the path, because a tunnel may drop a socket's query string.
    const url = new URL(this.urls.socket + encodeURIComponent(query), location);
    url.protocol = url.protocol.replace("http", "ws");
    if (this.state === "live") this.#become("connecting");
    this.#expectAnswer();
    try {
      this.#socket = new WebSocket(url);
    } catch {
      return this.#lost();
    }
    this.#socket.onmessage = ({ data }) => this.#heard(JSON.parse(data));
    this.#socket.onclose = () => this.#lost();
  }

  /** Whether the command got as far as the network. Only its answer says that it happened. */
  async send(form) {
    if (this.state === "live") {
      this.#socket.send(JSON.stringify({ form }));
      this.#expectAnswer();
      return true;
    }
    if (this.state !== "polling") return false;
    const answer = await this.#read(postAsSeat(this.urls.commands, new URLSearchParams(form), patiently()));
    if (answer) this.#answered(answer);
    this.#wakePoll();
    return Boolean(answer);
  }

  #heard(message) {
    clearTimeout(this.#deadline);
    this.#deadline = null;
    if (message.ready) {
      this.#failures = 0;
      this.#become("live");
    } else if ("command" in message) this.#answered(message);
    else if (message.pong) trouble("late", message.late);
    else if (message.entries) this.page.frame(message);
    else this.#turnedAway(message.status);
  }

  // Neither of these says whether an earlier sending happened, so the command stays in the outbox, and goes again.
  #answered(answer) {
    trouble("unsaved", answer.status === NO_DATABASE);
    if (![NO_DATABASE, TOO_FAST].includes(answer.status)) return this.page.answer(answer);
    clearTimeout(this.#resend);
    this.#resend = setTimeout(() => this.page.changed(true), RESEND_MS);
  }

  #turnedAway(status, why) {
    if (status === NO_DATABASE) this.#paused = true;
    if (status === LOG_REPLACED) location.reload();
    // Only a poll is told why. A socket that is turned away is closed, and so leads to one.
    if (why) {
      this.whyGone = why;
      this.#hangUp();
      this.#become("gone");
    }
  }

  // A sleeping phone's socket dies with no close event, so silence is the only sign.
  #ping() {
    if (this.state !== "live") return;
    this.#socket.send('{"ping":true}');
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#deadline ??= setTimeout(() => this.#lost(), PATIENCE_MS);
  }

  #check() {
    if (this.state === "live") this.#ping();
    else this.#wakePoll();
  }

  #hangUp() {
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    this.#deadline = null;
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  #lost() {
    this.#hangUp();
    // Spread out, so that a restarted server isn't met by everyone at once.
    const wait = Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.open(), wait);
    this.#become(this.state === "live" ? "connecting" : this.state);
    this.#pollUntilLive();
  }

  async #pollUntilLive() {
    if (this.#polling) return;
    this.#polling = true;
    const needed = () => !["live", "gone"].includes(this.state);
    let unreachable = false;
    let heardAt = 0;
    while (needed()) {
      this.#paused = false;
      const frame = await this.#read(fetch(`${this.urls.frames}?${this.page.query({ panels: true })}`, patiently()));
      if (!needed()) break;
      if (frame && unreachable) {
        this.#failures = 0;
        this.open();
      }
      // The server can't tell a poll that follows the table from one that is catching up with it.
      if (frame?.entries) this.page.frame({ ...frame, missed: Date.now() - heardAt > PATIENCE_MS });
      heardAt = frame ? Date.now() : 0;
      unreachable = !frame;
      trouble("paused", this.#paused);
      this.#become(frame ? "polling" : this.#paused ? "connecting" : "offline");
      if (frame?.entries?.length) continue;
      await new Promise((resolve) => {
        this.#wakePoll = resolve;
        setTimeout(resolve, POLL_MS);
      });
    }
    trouble("paused", false);
    this.#polling = false;
  }

  /** The answer's JSON, or null if the server was not reached. */
  async #read(request) {
    try {
      const response = await request;
      if (response.ok) return response.status === 204 ? {} : await response.json();
      this.#turnedAway(response.status, response.headers.get("Pulsetable-Gone"));
    } catch {
      // Offline: the next poll tries again.
    }
    return null;
  }

  #become(state) {
    const changed = state !== this.state;
    this.state = state;
    this.page.changed(changed);
  }
}
