// Gives a page a clock that stands still until the test moves it, so that the app's rules about
// time have the same outcome on any machine. It reads on from one page of a tab to the next.

(() => {
  if (window.clock || location.href === "about:blank") return;

  // Two readings never agree, so that what happened first can be told from them.
  const TICK_MS = 0.001;
  const RealDate = Date;
  const [setRealTimeout, clearRealTimeout] = [setTimeout.bind(window), clearTimeout.bind(window)];
  const timers = new Map();
  const name = window === top ? "clock" : "clock of a frame";
  const saved = JSON.parse(sessionStorage[name] ?? "null");
  let { epoch, elapsed } = saved ?? { epoch: Date.now(), elapsed: 0 };
  let lastTimer = 0;
  const pageBegan = elapsed - performance.now();

  const nextTask = () =>
    new Promise((done) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = done;
      port2.postMessage(null);
    });

  function soonest() {
    return [...timers.values()].reduce((a, b) => (a && a.at <= b.at ? a : b), null);
  }

  window.clock = {
    /** A timer shorter than this only lets other work go first, and so needs no help to ring. */
    briefMs: 50,

    /** Rings, in order, the timers that are due by `time`, unless `stops` comes true first. */
    async runUntil(time, stops = () => false) {
      await nextTask();
      for (let timer; !stops() && (timer = soonest())?.at <= time; await nextTask()) {
        elapsed = Math.max(elapsed, timer.at);
        timers.delete(timer.id);
        await timer.action();
      }
      if (!stops()) elapsed = Math.max(elapsed, time);
    },

    pass: (ms) => window.clock.runUntil(elapsed + ms),

    hasTimerBeyond: (ms) => [...timers.values()].some(({ at }) => at > elapsed + ms),

    setDate(ms) {
      epoch = ms - elapsed;
    },

    nextTask,
    realNow: performance.now.bind(performance),
  };

  const read = () => (elapsed += TICK_MS);
  performance.now = () => read() - pageBegan;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
  window.Date = class extends RealDate {
    constructor(...given) {
      super(...(given.length ? given : [Date.now()]));
    }

    static now() {
      return epoch + read();
    }
  };

  window.setTimeout = (action, ms = 0, ...given) => {
    if (ms < window.clock.briefMs) return setRealTimeout(action, ms, ...given);
    const id = (lastTimer -= 1); // The browser's own ids are positive.
    timers.set(id, { id, at: elapsed + ms, action: () => action(...given) });
    return id;
  };
  window.clearTimeout = (id) => (id < 0 ? timers.delete(id) : clearRealTimeout(id));

  addEventListener("pagehide", () => (sessionStorage[name] = JSON.stringify({ epoch, elapsed })));
})();
