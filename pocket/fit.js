// Says so if this browser cannot run the app. It is written for browsers of any age.

(function () {
  var needs = ["WebAssembly", "Worker", "DecompressionStream", "caches", "indexedDB"];
  var isFit =
    "serviceWorker" in navigator &&
    "locks" in navigator &&
    needs.every(function (name) {
      return name in window;
    });
  if (isFit) return;
  window.isUnfit = true;
  var words = /** @type {HTMLElement} */ (document.getElementById("words"));
  words.textContent = window.isSecureContext
    ? "This browser cannot run Companion by itself. Use Safari 16.4 or a recent Chrome or Firefox, and not a private window."
    : "Companion can run on a phone by itself only from an https address. Ask for that link.";
})();
