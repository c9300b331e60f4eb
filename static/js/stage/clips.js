// Every sound, as its length and the height of its wave at each moment.

const MOST_DICE_HEARD = 5;
const BOUNCES = 4;

const sine = (hertz, time) => Math.sin(2 * Math.PI * hertz * time);

/** Something struck at a moment. It swells for `attack` seconds, which keeps it from clicking, and dies away. */
function struck({ at = 0, hertz, fades, loudness, attack = 0.004, overtones = [], grit = 0 }) {
  return (now) => {
    const time = now - at;
    if (time < 0 || time > 8 * fades) return 0;
    let wave = sine(hertz, time) + grit * (2 * Math.random() - 1);
    for (const [ratio, share] of overtones) wave += share * sine(hertz * ratio, time);
    return loudness * Math.min(1, time / attack) * Math.exp(-time / fades) * wave;
  };
}

function clip(seconds, strikes) {
  const waves = strikes.map(struck);
  return { seconds, wave: (now) => waves.reduce((sum, wave) => sum + wave(now), 0) };
}

/** Each bounce is sooner and softer than the last. */
export function dice(count) {
  const strikes = Array.from({ length: Math.min(count, MOST_DICE_HEARD) }).flatMap(() => {
    const [first, flight, hertz] = [Math.random() * 0.07, 0.1 + Math.random() * 0.06, 1500 + Math.random() * 1200];
    return Array.from({ length: BOUNCES }, (_, bounce) => ({
      at: first + (flight * (1 - 0.65 ** bounce)) / 0.35,
      hertz,
      fades: 0.007,
      attack: 0.0004,
      loudness: 0.3 * 0.65 ** bounce,
      overtones: [[0.23, 0.8]],
      grit: 0.8,
    }));
  });
  return clip(0.5, strikes);
}

/** A result with no dice comes down like a rubber stamp. */
export const stamp = clip(0.25, [{ hertz: 170, fades: 0.028, loudness: 0.45, overtones: [[2.7, 0.5]], grit: 0.3 }]);

// A phone's speaker can't reach a heart's own pitch, and the ear supplies it from these.
const CHEST = [
  [2, 0.7],
  [3, 0.45],
  [5, 0.2],
];

/** Lub, dub, and the rest until the next. A racing heart is louder. */
export function heartbeat(bpm) {
  const [seconds, loudness] = [60 / bpm, Math.min(0.4, bpm / 500)];
  const thump = { fades: Math.min(0.035, seconds / 13), attack: 0.012, overtones: CHEST };
  return clip(seconds, [
    { ...thump, hertz: 58, loudness },
    { ...thump, at: Math.min(0.3, seconds * 0.38), hertz: 72, loudness: 0.7 * loudness },
  ]);
}

/** As a ward's monitor does it: three beeps, then two. */
export const alarm = clip(
  1.5,
  [0, 0.18, 0.36, 0.8, 0.98].map((at) => ({ at, hertz: 880, fades: 0.055, loudness: 0.3, overtones: [[3, 0.3]] })),
);

export const chime = clip(
  1.6,
  [523, 659, 784].map((hertz, step) => ({
    at: step * 0.09,
    hertz,
    fades: 0.18,
    loudness: 0.16,
    overtones: [[2, 0.2]],
  })),
);

/** Two low notes that disagree. */
export const knell = clip(
  2.6,
  [147, 208].map((hertz) => ({ hertz, fades: 0.33, loudness: 0.17, overtones: CHEST })),
);
