// The server's clock as seen from here: the same estimate as `ServerClock` in protocol/clock.py.

const SAMPLES = 48;

/** In seconds. */
export function now() {
  return performance.now() / 1000;
}

export class ServerClock {
  /** @type {Map<number, number>} */
  #arrivals = new Map();
  /** @type {number[]} */
  #down = [];
  /** @type {number[]} */
  #up = [];
  #offset = 0;

  get known() {
    return this.#down.length > 0;
  }

  /** @param {number} at @param {[number, number][]} heard @param {number} arrival */
  hear(at, heard, arrival) {
    this.#down = [...this.#down, arrival - at].slice(-SAMPLES);
    this.#arrivals.set(at, arrival);
    for (const [sent, back] of heard) {
      const arrived = this.#arrivals.get(sent);
      if (arrived !== undefined) this.#up = [...this.#up, back - arrived].slice(-SAMPLES);
      this.#arrivals.delete(sent);
    }
    if (this.#arrivals.size > SAMPLES) this.#arrivals.delete([...this.#arrivals.keys()][0]);
    const down = Math.min(...this.#down);
    this.#offset = this.#up.length ? (down - Math.min(...this.#up)) / 2 : down;
  }

  /** @param {number} serverTime */
  local(serverTime) {
    return serverTime + this.#offset;
  }
}
