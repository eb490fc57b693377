// Going back, WebKit shows a page as it was, whatever its headers said. This fetches it anew.

window.addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (persisted || navigation?.type === "back_forward") window.location.reload();
});
