// Offers the ways in, or says why this browser can't take them. It is written so that the oldest can run it.

var isSupported = (function () {
  var isRecent = window.WebAssembly && window.Worker && Array.prototype.toReversed;
  var shown = location.protocol === "file:" ? "not-served" : isRecent ? "ways" : "too-old";
  document.getElementById(shown).removeAttribute("hidden");
  return shown === "ways";
})();
