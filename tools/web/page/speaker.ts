// The audio thread: a short queue of the machine's samples, played a little faster or slower to
// keep it that short.

import type { Bytes } from "./protocol";

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
declare const sampleRate: number;

const MACHINE_RATE = 44100;
const CAPACITY = 1 << 15;
/** In samples: what is aimed at, and the backlog after a stall that is dropped. */
const TARGET = 0.028 * MACHINE_RATE;
const BACKLOG = 2.5 * TARGET;
const MOST_LEAN = 0.005;

class Speaker extends AudioWorkletProcessor {
  private ring = new Int16Array(2 * CAPACITY);
  private written = 0;
  private position = 0;
  private mean = TARGET;
  private isPlaying = false;
  private gaps = 0;

  constructor() {
    super();
    // It is given the port of each run. To any other message it answers how it is doing.
    this.port.onmessage = ({ ports: [run] }): void => {
      if (run) run.onmessage = ({ data }: MessageEvent<Bytes>): void => this.take(new Int16Array(data.buffer));
      else this.port.postMessage({ gaps: this.gaps, queued: this.mean / MACHINE_RATE });
    };
  }

  private take(samples: Int16Array): void {
    for (let at = 0; at < samples.length; at++) {
      this.ring[(2 * this.written + at) % this.ring.length] = samples[at]!;
    }
    this.written += samples.length / 2;
    if (this.written - this.position > BACKLOG) this.position = this.written - TARGET;
  }

  /** A cubic through the four samples round the position. */
  private sample(channel: number): number {
    const whole = Math.floor(this.position);
    const t = this.position - whole;
    const at = (offset: number): number => this.ring[2 * ((whole + offset) % CAPACITY) + channel]!;
    const a = at(0),
      b = at(1),
      c = at(2),
      d = at(3);
    return (b + (t / 2) * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 32768;
  }

  process(_inputs: Float32Array[][], [[left, right]]: [[Float32Array, Float32Array]]): boolean {
    const queued = this.written - this.position;
    const lean = Math.max(-1, Math.min(1, (4 * (this.mean - TARGET)) / TARGET)) * MOST_LEAN;
    const step = (MACHINE_RATE / sampleRate) * (1 + lean);
    const canPlay = queued >= (this.isPlaying ? step * left.length + 4 : TARGET);
    if (this.isPlaying && !canPlay) this.gaps++;
    this.isPlaying = canPlay;
    if (!canPlay) return true;
    this.mean += (queued - this.mean) / 200;
    for (let at = 0; at < left.length; at++) {
      left[at] = this.sample(0);
      right[at] = this.sample(1);
      this.position += step;
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);
