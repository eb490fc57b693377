// The home page. Reloads it after Back, since WebKit shows a cached page whatever its headers said.

window.addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (persisted || navigation?.type === "back_forward") window.location.reload();
});
