// Counts the app's requests that are under way, and puts their time limits on the test's clock.

(() => {
  if (window.requests || !window.clock) return;

  const SERVER_HOLDS_A_POLL_MS = 25_000;
  const [realFetch, realSend] = [window.fetch, XMLHttpRequest.prototype.send];

  /** A long poll is not counted, since nothing is due to come of it. */
  window.requests = { underWay: 0 };

  async function counted(url, options) {
    window.requests.underWay += 1;
    try {
      const response = await realFetch(url, options);
      const text = await response.text();
      return Object.assign(response, { text: async () => text });
    } finally {
      window.requests.underWay -= 1;
    }
  }

  // "No news" comes when the test's clock says so, and never by the server's.
  function longPoll(url, options) {
    const stop = new AbortController();
    options.signal.addEventListener("abort", () => stop.abort());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        resolve(new Response(null, { status: 204 }));
        stop.abort();
      }, SERVER_HOLDS_A_POLL_MS);
      const ask = () =>
        realFetch(url, { ...options, signal: stop.signal }).then((response) =>
          response.status === 204 ? ask() : response,
        );
      ask()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  window.fetch = (url, options) => {
    if (options?.headers?.["After-Version"]) return longPoll(url, options);
    return options?.headers?.["HX-Request"] ? counted(url, options) : realFetch(url, options);
  };

  Object.defineProperty(XMLHttpRequest.prototype, "timeout", { value: 0, writable: true });
  XMLHttpRequest.prototype.send = function (body) {
    const giveUp = () => {
      this.onabort = this.ontimeout;
      this.abort();
    };
    const timer = this.timeout && setTimeout(giveUp, this.timeout);
    window.requests.underWay += 1;
    this.addEventListener("loadend", () => {
      window.requests.underWay -= 1;
      clearTimeout(timer);
    });
    realSend.call(this, body);
  };
})();
