// The page's half of a tap: getting ready for it, and knowing when all that it began has ended.

(() => {
  if (window.finger || !window.clock) return;

  const STEP_MS = 100;
  const LONGEST_WAIT_MS = 60_000;
  let isClickDue = false;
  let isLeaving = () => false;

  addEventListener(
    "click",
    (event) => {
      isClickDue = false;
      const link = event.target.closest("a[href]:not([download], [target], [href^='#'])");
      if (link) isLeaving = () => !event.defaultPrevented;
    },
    { capture: true },
  );
  addEventListener("submit", (event) => (isLeaving = () => !event.defaultPrevented), {
    capture: true,
  });
  window.navigation?.addEventListener("navigate", ({ destination, downloadRequest }) => {
    if (!destination.sameDocument && downloadRequest === null) isLeaving = () => true;
  });
  addEventListener("pageshow", () => (isLeaving = () => false));

  const isLoading = () => document.readyState !== "complete" || isLeaving();
  const isBusy = () => isClickDue || isLoading() || window.requests.underWay > 0;
  const hasUnsent = () =>
    Object.keys(localStorage).some(
      (key) => key.startsWith("outbox:") && !JSON.parse(localStorage[key])[0].held,
    );

  /** What the phone is still doing, if anything. Time passes only if it waits for nothing else. */
  async function doing(until) {
    if (until === "tapped") return isClickDue && "waiting for a tap to land";
    for (let waited = 0; waited < LONGEST_WAIT_MS; waited += STEP_MS) {
      await window.clock.nextTask();
      if (isBusy()) return "waiting for an answer or a page";
      if (until === "answered") return false;
      if (document.querySelector(".htmx-request, [inert]")) return "changing screens";
      if (!hasUnsent()) return false;
      await window.clock.pass(STEP_MS);
    }
    return "sending";
  }

  function pointOn(control) {
    const { x, y, width, height } = control.getClientRects()[0] ?? {};
    const point = [x + width / 2, y + height / 2];
    const top = width > 0 && document.elementFromPoint(...point);
    return top && (control.contains(top) || top.closest("label")?.control === control) && point;
  }

  window.finger = {
    /** Lets `ms` pass, and the time to react if the screen has changed. Gives where to tap. */
    async aim(control, ms) {
      if (isLoading()) return null;
      await window.clock.pass(ms);
      while (document.querySelector("[data-just-changed]")) await window.clock.pass(STEP_MS);
      for (const animation of document.getAnimations()) animation.finish();
      if (control.matches(":disabled")) return null;
      if (!pointOn(control)) control.scrollIntoView({ block: "center", inline: "center" });
      const point = pointOn(control);
      isClickDue = Boolean(point);
      return point;
    },

    /** Waits for a while `until` "tapped", "answered" or "sent", and gives what is still undone. */
    async wait(until) {
      for (let looks = 0; looks < 200 && (await doing(until)); looks += 1) {
        await new Promise((done) => setTimeout(done, 4));
      }
      return doing(until);
    },
  };
})();
