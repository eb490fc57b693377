// A clock that stands still until a test moves it.

import { setImmediate } from "node:timers/promises";

const EPOCH = 1.7e12;

export class Clock {
  #elapsed = 0;
  #timers = new Set();

  now = () => EPOCH + this.#elapsed;
  elapsed = () => this.#elapsed;

  after = (ms, action) => {
    const timer = { at: this.#elapsed + ms, action };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  /** Rings the timers that fall due, in order, and lets what each one starts run. */
  async pass(ms) {
    const end = this.#elapsed + ms;
    for (;;) {
      await setImmediate();
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.#timers.delete(next);
      this.#elapsed = next.at;
      next.action();
    }
    this.#elapsed = end;
  }
}
