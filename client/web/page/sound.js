// Sounds, vibration and speech. Sounds are synthesised, so there is nothing to download.

/**
 * A note's pitch in hertz, delay and length in seconds, loudness, shape, and pitch at its end.
 * For "noise", the pitch is the middle of the band.
 * @typedef {[number, number, number, number, (OscillatorType | "noise")?, number?]} Note
 */

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @param {number} length
 * @returns {Note[]}
 */
function tune(pitches, gap, length) {
  return pitches.map((pitch, index) => [pitch, index * gap, length, 0.22]);
}

// Phones' speakers give little below 300 Hz, so low notes have a shape rich in overtones.
/** @type {Record<string, Note[]>} */
const SOUNDS = {
  beat: [[660, 0, 0.09, 0.35], [1800, 0, 0.02, 0.2, "noise"]],
  go: [[990, 0, 0.3, 0.3], [1320, 0, 0.3, 0.18, "sine"]],
  turn: tune([659, 880], 0.11, 0.3),
  tap: [[520, 0, 0.05, 0.2, "sine", 760]],
  hands: [[500, 0, 0.22, 0.4, "noise", 2600], [392, 0.04, 0.2, 0.14, "sine", 784]],
  good: tune([523, 659, 784], 0.08, 0.25),
  bad: [[392, 0, 0.18, 0.28], [311, 0.16, 0.36, 0.28, "triangle", 277]],
  liar: [
    [311, 0, 0.14, 0.14, "sawtooth"],
    [311, 0.15, 0.14, 0.14, "sawtooth"],
    [440, 0.3, 0.5, 0.16, "sawtooth", 415],
  ],
  card: [[3200, 0, 0.13, 0.35, "noise", 1200]],
  flip: [[1400, 0, 0.05, 0.4, "noise"], [2800, 0.06, 0.06, 0.35, "noise"]],
  lay: [[900, 0, 0.06, 0.4, "noise"], ...tune([784, 1047], 0.09, 0.3)],
  crown: tune([784, 988, 1175, 1568], 0.06, 0.35),
  win: [
    ...tune([523, 659, 784, 1047, 784], 0.13, 0.22),
    [659, 0.68, 1, 0.14],
    [784, 0.68, 1, 0.14],
    [1047, 0.68, 1, 0.2],
  ],
  chat: [[880, 0, 0.09, 0.12, "sine", 1175]],
};

/** @type {Record<string, number[]>} Milliseconds on, off, on… */
const VIBRATIONS = {
  beat: [20],
  go: [70],
  turn: [40, 70, 40],
  tap: [10],
  hands: [25],
  good: [20, 40, 20],
  bad: [140],
  liar: [70, 60, 70, 60, 180],
  card: [15],
  flip: [12],
  lay: [20, 40, 40],
  crown: [20, 40, 20, 40, 20],
  win: [60, 60, 60, 60, 240],
  chat: [10],
};

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let noise;
let tapped = false;

/** Call it on every tap: browsers allow sound only after one, and iOS stops it on a call. */
export function unlock(/** @type {boolean} */ wanted) {
  if (!tapped) say("", "en"); // iOS speaks only if its first speech came from a tap
  tapped = true;
  if (!("AudioContext" in globalThis)) return;
  // Otherwise an iPhone's silent switch mutes the count, whatever the preferences say.
  const { audioSession } = Object(navigator);
  if (audioSession) audioSession.type = wanted ? "playback" : "auto";
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") context.resume().catch(() => {});
}

export function soundIsLocked() {
  return !tapped;
}

/** @param {string} name */
export function play(name) {
  // Notes given to a suspended context would all sound together when it resumes.
  if (context?.state !== "running") return;
  for (const note of SOUNDS[name] ?? []) playNote(context, note);
}

/** @param {string} name */
export function buzz(name) {
  if (tapped && name in VIBRATIONS) navigator.vibrate?.(VIBRATIONS[name]);
}

/**
 * Drops whatever is still being said, since a late word would mislead in a count.
 * @param {string} text
 * @param {string} language
 */
export function say(text, language) {
  if (!("speechSynthesis" in globalThis)) return;
  const speech = new SpeechSynthesisUtterance(text);
  speech.lang = language;
  // The default voice may need the internet, and would send players' names there.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
  speech.voice = voices.find((voice) => voice.lang.startsWith(language.slice(0, 2))) ?? null;
  if (speechSynthesis.speaking) speechSynthesis.cancel();
  speechSynthesis.speak(speech);
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function playNote(audio, [pitch, delay, length, loudness, shape = "triangle", endPitch = pitch]) {
  const start = audio.currentTime + delay, end = start + length;
  const source = shape === "noise"
    ? new AudioBufferSourceNode(audio, { buffer: noise ??= makeNoise(audio) })
    : new OscillatorNode(audio, { type: shape });
  const pitched = source instanceof OscillatorNode
    ? source
    : source.connect(new BiquadFilterNode(audio, { type: "bandpass" }));
  if ("frequency" in pitched && pitched.frequency instanceof AudioParam) {
    pitched.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(endPitch, end);
  }
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.002, end);
  pitched.connect(volume).connect(audio.destination);
  source.onended = () => volume.disconnect();
  source.start(start);
  source.stop(end);
}

/** @param {AudioContext} audio */
function makeNoise(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return buffer;
}
