// Going back, WebKit shows a page as it was, whatever its headers said. This fetches it anew.

window.addEventListener("pageshow", ({ persisted }) => {
  const [{ type } = {}] = performance.getEntriesByType("navigation");
  if (persisted || type === "back_forward") window.location.reload();
});
