// One message at a time, in the dock, where it is seen however the page is scrolled.

const READING_SECONDS = 10;
let latestMessage = null;

function say(tone, ...content) {
  const dismiss = tone !== "waiting" && button({ "aria-label": "Dismiss", onclick: hush }, "✕");
  put(byId("said"), h("div", {}, content), dismiss).className = tone;
  latestMessage = { at: Date.now(), action: viewer.game.last };
}

// For what must be read, however late the player comes back to it.
function insist(...message) {
  say(...message);
  latestMessage = null;
}

function hush() {
  if (byId("said").className !== "waiting") put(byId("said")).className = "";
  byId("caption").classList.remove("own");
}

function hushIfOvertaken() {
  const read = latestMessage && Date.now() - latestMessage.at > READING_SECONDS * 1000;
  const isOfTheLast = byId("said").querySelector(`a[href="#${viewer.game.last}"]`);
  if (read && viewer.game.last > latestMessage.action && !isOfTheLast) hush();
}
