// Sound and touch. A speaker is overheard on the call, and a buzz across the table, so they follow only what
// everyone sees: the stage, and results that are not secret. The X-card stops them when the table pauses, and no
// sooner for the one who tapped it, whom an earlier silence would give away.
//
//   .beat                     on a meter: a heart, beating at its --bpm
//   data-zone="over_maximum"  on a meter: its alarm is on
import * as clips from "./clips.js";
import { isPaused } from "./landing.js";

const BUZZES = { result: [35], drama: [120, 70, 120], alarm: [250, 100, 250, 100, 250] };

const myCharacter = () => document.querySelector("#actions [data-character]")?.dataset.character;
const isMine = (meter) => meter.id.endsWith(`-${myCharacter()}`);
const meters = () => [...document.querySelectorAll("#stage .meter:not(.absent)")];
const overMaximum = () => meters().filter((meter) => meter.querySelector("[data-zone=over_maximum]"));

/** A player hears their own heart. A GM, a spectator and a display hear the fastest. */
function heartRate() {
  const heard = myCharacter() ? meters().filter(isMine) : meters();
  return Math.max(
    0,
    ...heard.map((meter) => Number(meter.querySelector(".beat")?.style.getPropertyValue("--bpm") ?? 0)),
  );
}

export class Player {
  #wanted = [];
  #audio = null;
  #playing = new Set();
  #heart = null;
  #alarmed = overMaximum().map(({ id }) => id);

  tune(wanted, audio) {
    [this.#wanted, this.#audio] = [wanted, audio];
    this.#beat();
  }

  /** What has just been switched on says so. */
  async sample(added) {
    if (isPaused()) return;
    if (added.includes("buzz")) this.#buzz(BUZZES.result);
    if (added.includes("dice")) await this.#audio.resume().then(() => this.#play(clips.dice(3)));
  }

  follow(entry, { missed }) {
    const alarms = overMaximum().filter(({ id }) => !this.#alarmed.includes(id));
    this.#alarmed = overMaximum().map(({ id }) => id);
    this.#beat();
    if (isPaused()) return this.#hush();
    if (missed) return;
    const dice = entry?.querySelectorAll(".die:not(.earlier), .d20").length || Number(Boolean(entry?.dataset.proof));
    const tone = entry?.dataset.drama && entry.dataset.result;
    if (entry) this.#play(dice ? clips.dice(dice) : clips.stamp);
    if (alarms.length) this.#play(clips.alarm, 0.45);
    else if (tone) this.#play(tone === "bad" ? clips.knell : clips.chime, 0.45);

    if (alarms.some(isMine)) this.#buzz(BUZZES.alarm);
    else if (tone) this.#buzz(BUZZES.drama);
    else if (entry && entry.dataset.from === document.body.dataset.seat) this.#buzz(BUZZES.result);
  }

  #hush() {
    for (const source of this.#playing) source.stop();
    this.#buzz([]);
  }

  #buzz(pattern) {
    // Until the page has been touched, a browser refuses, and complains.
    if (this.#wanted.includes("buzz") && navigator.userActivation?.hasBeenActive !== false)
      navigator.vibrate?.(pattern);
  }

  /** A sound that had to wait would come at the wrong moment, so it is dropped. */
  #play(clip, after = 0) {
    if (!this.#wanted.includes("dice") || this.#audio.state !== "running") return;
    const source = this.#start(clip, after);
    this.#playing.add(source);
    source.onended = () => this.#playing.delete(source);
  }

  /** One beat, looped: it keeps time in a hidden tab, where timers don't. */
  #beat() {
    const bpm = this.#wanted.includes("heartbeat") && !isPaused() ? heartRate() : 0;
    if (bpm === (this.#heart?.bpm ?? 0)) return;
    this.#heart?.source.stop();
    this.#heart = bpm ? { bpm, source: this.#start(clips.heartbeat(bpm), 0.3, { loop: true }) } : null;
  }

  #start({ seconds, wave }, after, options = {}) {
    const audio = this.#audio;
    const buffer = audio.createBuffer(1, Math.round(seconds * audio.sampleRate), audio.sampleRate);
    const samples = buffer.getChannelData(0);
    for (let place = 0; place < samples.length; place++) samples[place] = Math.tanh(wave(place / audio.sampleRate));
    const source = new AudioBufferSourceNode(audio, { buffer, ...options });
    source.connect(audio.destination);
    source.start(audio.currentTime + after);
    return source;
  }
}
