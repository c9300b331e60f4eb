// Which of "dice", "heartbeat" and "buzz" this device has asked for. What makes them is loaded only then.
import * as kept from "../kept.js";

export class Senses {
  #audio = null;
  #player = null;

  constructor(keptAs, wanted = kept.get(keptAs) ?? []) {
    Object.assign(this, { keptAs, wanted });
    this.#prepare();
    // A browser lets sound begin only at a tap or a key, and a phone suspends it again in the background.
    for (const type of ["click", "keyup"]) addEventListener(type, () => this.isWaiting && this.#audio.resume());
  }

  get hasHearts() {
    return Boolean(document.querySelector("#stage .beat"));
  }

  get #wantsSound() {
    return this.wanted.some((each) => each !== "buzz");
  }

  /** Sound is wanted, but the browser has not let it begin. */
  get isWaiting() {
    return this.#wantsSound && this.#audio.state !== "running";
  }

  async want(wanted) {
    const added = wanted.filter((each) => !this.wanted.includes(each));
    this.wanted = wanted;
    kept.set(this.keptAs, wanted);
    await this.#prepare();
    this.#player?.sample(added);
  }

  /** After each frame, with the entry that landed, if any did. */
  follow(entry, { missed }) {
    this.#player?.follow(entry, { missed });
  }

  async #prepare() {
    // Before anything is awaited, so that it is still part of the tap.
    if (this.#wantsSound) this.#audio ??= new AudioContext();
    this.#audio?.[this.#wantsSound ? "resume" : "suspend"]();
    if (this.wanted.length) {
      const { Player } = await import("./player.js");
      this.#player ??= new Player();
    }
    this.#player?.tune(this.wanted, this.#audio);
  }
}
