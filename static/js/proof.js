// Checking the server's dice. docs/dice-proofs.md gives the method, and rules/dice/proof.py is its twin.
// crypto.subtle doesn't exist on a home network's plain http, hence the library.
import { sha256 } from "../vendor/js-sha256/sha256.min.js";

const RANGE = 2 ** 32;
const bytesOf = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

export const commitmentTo = (secret) => sha256.hex(bytesOf(secret));

export function face(secret, command, index, sides) {
  for (let n = 0; ; n++) {
    const number = new DataView(sha256.hmac.arrayBuffer(bytesOf(secret), `${command}:${index}:${n}`)).getUint32(0);
    if (number < RANGE - (RANGE % sides)) return (number % sides) + 1;
  }
}

export function facesFollow({ secret, commitment, command, first, sides, faces }) {
  const expected = sides.map((die, n) => face(secret, command, first + n, die === "F" ? 3 : die) - (die === "F" ? 2 : 0));
  return commitmentTo(secret) === commitment && String(expected) === String(faces);
}

/** Reads rolls in order, and holds each to the commitment made before it. */
export class Auditor {
  promised = new Map();
  #last = new Map();

  /** Commitments for chains that it has heard nothing of yet. */
  learn(commitments) {
    for (const [chain, commitment] of Object.entries(commitments)) {
      if (!this.promised.has(chain)) this.promised.set(chain, commitment);
    }
  }

  check(roll) {
    const link = roll.chain ? this.#link(roll) : "consistent";
    return facesFollow(roll) ? link : "wrong";
  }

  #link({ chain, command, commitment, next }) {
    const last = this.#last.get(chain);
    if (last?.command !== command || last.commitment !== commitment) {
      const promised = this.promised.get(chain);
      this.promised.set(chain, next);
      const kept = promised === commitment ? "proven" : "wrong";
      this.#last.set(chain, { command, commitment, finding: promised ? kept : "consistent" });
    }
    return this.#last.get(chain).finding;
  }
}
