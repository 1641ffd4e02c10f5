// A piece of music that loops. It fades out when it is paused, and fades in again from the same place.

export class Track {
  #buffer;
  #destination;
  #fadeSeconds;
  #source = null;
  #fader = null;
  /** In seconds: how much of it had been played at the last pause, and when it was last started. */
  #played = 0;
  #startedAt = 0;

  constructor(buffer, destination, fadeSeconds) {
    [this.#buffer, this.#destination, this.#fadeSeconds] = [buffer, destination, fadeSeconds];
  }

  get isPlaying() {
    return this.#source !== null;
  }

  play() {
    if (this.isPlaying) return;
    const { context } = this.#destination;
    this.#startedAt = context.currentTime;
    this.#fader = new GainNode(context);
    if (this.#played) this.#fade(0, 1);
    this.#source = new AudioBufferSourceNode(context, { buffer: this.#buffer, loop: true });
    this.#source.connect(this.#fader).connect(this.#destination);
    this.#source.start(0, this.#played % this.#buffer.duration);
  }

  pause() {
    if (!this.isPlaying) return;
    const { currentTime, state } = this.#destination.context;
    this.#played += currentTime - this.#startedAt;
    this.#fade(this.#fader.gain.value, 0);
    // Music that a sleeping page never played is not faded out when it wakes.
    this.#source.stop(state === "running" ? currentTime + this.#fadeSeconds : 0);
    this.#source = null;
  }

  #fade(from, to) {
    const { gain, context } = this.#fader;
    gain.cancelScheduledValues(context.currentTime);
    gain.setValueAtTime(from, context.currentTime);
    gain.linearRampToValueAtTime(to, context.currentTime + this.#fadeSeconds);
  }
}
