// Sound, through WebAudio. A browser that has none plays in silence.

import { copyOf, withBuffer } from "./python.js";
import { Track } from "./track.js";

const RATE = 44_100;
const VOICES = 16;
/** Loud moments are squeezed by `tanh`, as on the desktop, up to this many times the full level. */
const HEADROOM = 4;
const STILL_DECODING = -1;

export class Speaker {
  onDecoded = () => {};
  context = window.AudioContext && new AudioContext();
  voices = [];
  music = null;
  #effectsGain;
  #musicGain;
  #isStopped = false;
  /** By each file's label: its samples, which are empty if it cannot be played; or null while it is decoded. */
  #files = new Map();

  constructor() {
    if (!this.context) return;
    const curve = Float32Array.from({ length: 2049 }, (_, index) => Math.tanh((index / 1024 - 1) * HEADROOM));
    const squeezer = new WaveShaperNode(this.context, { curve });
    squeezer.connect(this.context.destination);
    [this.#effectsGain, this.#musicGain] = [new GainNode(this.context), new GainNode(this.context)];
    this.#effectsGain.connect(squeezer);
    this.#musicGain.connect(squeezer);
    this.setVolumes(1, 1);
    // A page may make no sound until the player has done something.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.context.suspend() : this.#wake()));
  }

  #wake() {
    const isAllowed = !this.#isStopped && (navigator.userActivation?.hasBeenActive ?? true);
    if (isAllowed && this.context.state !== "running") this.context.resume().catch(console.warn);
  }

  suspend() {
    this.#isStopped = true;
    this.context?.suspend();
  }

  setVolumes(effects, music) {
    if (!this.context) return;
    this.#effectsGain.gain.value = effects / HEADROOM;
    this.#musicGain.gain.value = music / HEADROOM;
  }

  play(samples) {
    if (this.context?.state !== "running" || !samples.length) return; // or they would all be heard when it wakes
    if (this.voices.length >= VOICES) this.voices.shift().stop();
    const voice = new AudioBufferSourceNode(this.context, { buffer: bufferOf(samples) });
    voice.connect(this.#effectsGain);
    voice.onended = () => (this.voices = this.voices.filter((each) => each !== voice));
    voice.start();
    this.voices.push(voice);
  }

  changeMusic(samples, fadeSeconds) {
    this.pauseMusic();
    this.music = null;
    if (!this.context || !samples?.length) return;
    this.music = new Track(bufferOf(samples), this.#musicGain, fadeSeconds);
    this.resumeMusic();
  }

  pauseMusic() {
    this.music?.pause();
  }

  resumeMusic() {
    if (!this.music) return;
    this.#wake(); // a gamepad's button counts too, and raises no event
    this.music.play();
  }

  /** Returns how many samples the file has, which is 0 if it cannot be played; or -1 until `onDecoded`. */
  decode(label, data) {
    if (!this.#files.has(label)) {
      this.#files.set(label, null);
      decodeToMono(copyOf(data)).then((samples) => {
        this.#files.set(label, samples);
        this.onDecoded();
      });
    }
    return this.#files.get(label)?.length ?? STILL_DECODING;
  }

  takeDecoded(label, samples) {
    withBuffer(samples, "f32", (data) => data.set(this.#files.get(label)));
    this.#files.delete(label);
  }
}

function bufferOf(samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  withBuffer(samples, "f32", (data) => buffer.getChannelData(0).set(data));
  return buffer;
}

async function decodeToMono(bytes) {
  try {
    const decoded = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(bytes.buffer);
    if (decoded.numberOfChannels === 1) return decoded.getChannelData(0);
    const mixer = new OfflineAudioContext(1, decoded.length, RATE);
    const source = new AudioBufferSourceNode(mixer, { buffer: decoded });
    source.connect(mixer.destination);
    source.start();
    return (await mixer.startRendering()).getChannelData(0);
  } catch {
    return new Float32Array();
  }
}
