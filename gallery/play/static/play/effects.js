// Sound and vibration, for a player who has chosen them. The sounds are made here, so none is downloaded.

import { setting } from "../players/settings.js";

/** @type {Record<Effect, {notes: number[], buzz: number[]}>} Notes are in hertz, and a buzz is milliseconds on and off. */
const EFFECTS = {
  move: { notes: [520], buzz: [6] },
  note: { notes: [350], buzz: [12] },
  held: { notes: [], buzz: [15] },
  progress: { notes: [660, 880], buzz: [10, 40, 10] },
  won: { notes: [523, 659, 784, 1047], buzz: [20, 50, 20, 50, 60] },
  lost: { notes: [196, 147, 98], buzz: [160] },
};
const [BEAT_SECONDS, FADE_SECONDS, VOLUME] = [0.08, 0.16, 0.12];

/** @type {AudioContext | undefined} */
let audio;

/** @param {Effect} effect */
export function feel(effect) {
  // A browser allows neither before the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  const { notes, buzz } = EFFECTS[effect];
  if (setting("vibration")) navigator.vibrate?.(buzz);
  if (setting("sound")) notes.forEach(sound);
}

/** @type {(frequency: number, beat: number) => void} */
function sound(frequency, beat) {
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + beat * BEAT_SECONDS;
  const [tone, level] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
  level.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + FADE_SECONDS);
}
