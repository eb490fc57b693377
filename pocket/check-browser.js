// Shows a message if this browser cannot run the app. This file is ES5, for old browsers.

(function () {
  var needs = ["WebAssembly", "Worker", "DecompressionStream", "caches", "indexedDB"];
  var isSupported =
    "serviceWorker" in navigator &&
    "locks" in navigator &&
    needs.every(function (name) {
      return name in window;
    });
  if (isSupported) return;
  window.isUnsupported = true;
  var message = /** @type {HTMLElement} */ (document.getElementById("words"));
  message.textContent = window.isSecureContext
    ? "This browser cannot run Companion by itself. Use Safari 16.4 or a recent Chrome or Firefox, and not a private window."
    : "Companion can run on a phone by itself only from an https address. Ask for that link.";
})();
