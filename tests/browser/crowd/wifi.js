// Runs in a phone before the app, and after clock.js: bad wifi. Nothing happens between two calls
// of `wifi.run`, so a seed gives the same evening on any machine.

window.startWifi = ({ seed, leaps }) => {
  const [EPOCH, LONGEST_DELAY_MS, POLL_MS] = [1.7e12, 2400, 25_000];
  const [send, xhrSend] = [window.fetch, XMLHttpRequest.prototype.send];
  const polls = new Set();
  const saved = JSON.parse(sessionStorage.wifi ?? "null") ?? { random: seed };
  let [attention, signal, writes, leavesFor] = [0, "poor", 0, null];

  const chance = () => (saved.random = (saved.random * 48271) % 2147483647) / 2147483647;
  const isCut = () => ["off", "dead"].includes(signal);
  const travel = (then) =>
    setTimeout(then, signal === "good" ? 1 : chance() ** 3 * LONGEST_DELAY_MS);

  window.clock.briefMs = 0;
  if (!sessionStorage.wifi) window.clock.setDate(EPOCH);
  // The app times reactions by this, and an owner's reactions go by looks at the screen.
  performance.now = () => (attention += leaps);
  addEventListener("pagehide", () => (sessionStorage.wifi = JSON.stringify(saved)));

  async function exchange(url, options) {
    const response = isCut()
      ? null
      : await send(url, { ...options, signal: null }).catch(() => null);
    if (!response) return null;
    const text = await response.text();
    if (options.method === "POST" && response.ok) writes += 1;
    return { status: response.status, headers: response.headers, text: async () => text };
  }

  window.fetch = (url, options) =>
    new Promise((resolve, reject) => {
      const { "After-Version": after, ...headers } = options.headers;
      const luck = options.method === "POST" && signal !== "good" ? chance() : 1;
      const fail = () => reject(new TypeError("The wifi lost it."));
      const answer = (reply) =>
        travel(() => {
          if (reply && !isCut() && luck > 0.16) resolve(reply);
          else if (signal !== "dead") fail();
        });
      const poll = {
        async check() {
          const reply = await exchange(url, { ...options, headers });
          if (reply?.headers.get("Table-Version") === after) return polls.add(poll);
          polls.delete(poll);
          answer(reply);
        },
      };
      options.signal.addEventListener("abort", () => fail(polls.delete(poll)));
      if (after) {
        setTimeout(
          () =>
            polls.delete(poll) && answer({ status: 204, headers: new Headers(), text: () => "" }),
          POLL_MS,
        );
        return travel(() => options.signal.aborted || poll.check());
      }
      if (options.body) {
        window.probe.note({ sent: options.body.get("tap"), body: String(options.body) });
      }
      if (luck < 0.04) setTimeout(() => exchange(url, options), chance() * 2 * LONGEST_DELAY_MS); // It comes late.
      travel(async () => answer(luck < 0.08 ? null : await exchange(url, options)));
    });

  // htmx's requests, which fetch screens and play again.
  XMLHttpRequest.prototype.send = function (body) {
    const { onload, onerror, ontimeout } = this;
    const end = (isAnswered) => {
      leavesFor = isAnswered && this.getResponseHeader("HX-Redirect");
      if (leavesFor) {
        window.wifi.leave = () => onload.call(this);
      } // The test has to expect a new page.
      else if (isAnswered) onload.call(this);
      else if (signal === "dead") this.timer = setTimeout(ontimeout, 15_000);
      else onerror();
    };
    this.timer = travel(async () => {
      const arrived =
        !isCut() &&
        (await new Promise((done) => {
          Object.assign(this, { onload: () => done(true), onerror: () => done(false) });
          xhrSend.call(this, body);
        }));
      if (arrived && body) writes += 1;
      this.timer = travel(() => end(arrived && !isCut()));
    });
  };
  XMLHttpRequest.prototype.abort = function () {
    clearTimeout(this.timer);
    this.onabort();
  };

  window.wifi = {
    /** Lets time pass. `now.signal` is good, poor, off, or dead, when the phone cannot tell it is off. */
    async run(now) {
      const wasOff = signal === "off";
      [signal, writes] = [now.signal, 0];
      if (wasOff !== (signal === "off")) dispatchEvent(new Event(wasOff ? "online" : "offline"));
      for (const poll of now.hasNews ? [...polls] : []) await poll.check();
      await window.clock.runUntil(now.clock, () => leavesFor);
      return { writes, leavesFor };
    },
    /** The owner studies the screen for longer than it takes to react. */
    study: () => (attention += 2000),
  };
};
