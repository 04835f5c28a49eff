// The sheet that opens over the dock, so that the board stays where it is.

const inspector = {
  draw: null, // Called again whenever the cursor moves or the game grows.
  opener: null,
  foul: null, // The one that it is about, if any.
  holdsCursor: false, // Whether it is about the action shown, which news must then not move on.

  open(draw, holdsCursor = false) {
    Object.assign(this, { holdsCursor, foul: null });
    const panel = byId("inspector");
    if (!panel.contains(document.activeElement)) this.opener = document.activeElement;
    panel.hidden = false;
    (this.draw = draw)();
    byId("sheet").scrollTop = 0;
    byId("sheet").focus({ preventScroll: true });
    dimLater(viewer.game);
  },

  fill(title, ...content) {
    put(byId("inspector").querySelector("h2"), title);
    const sheet = byId("sheet"), { scrollTop } = sheet;
    keepingFocus(() => put(sheet, h("div", {}, content)));
    sheet.scrollTop = scrollTop;
    this.sizes.disconnect();
    for (const node of [sheet, sheet.firstChild]) this.sizes.observe(node);
  },

  close() {
    byId("inspector").hidden = true;
    Object.assign(this, { draw: null, foul: null, holdsCursor: false });
    (this.opener?.isConnected ? this.opener : byId("dock")).focus({ preventScroll: true });
  },

  // A phone hides its scroll bars, and a list that is cut would look complete.
  showIfMore() {
    const { scrollTop, clientHeight, scrollHeight } = byId("sheet");
    byId("more").hidden = scrollTop + clientHeight >= scrollHeight - 4;
  },

  sizes: new ResizeObserver(() => inspector.showIfMore()),
};

// A browser would hand these keys to the page whenever the sheet has no further to scroll.
byId("inspector").addEventListener("keydown", (event) => {
  const { key, shiftKey, altKey, ctrlKey, metaKey, target } = event, sheet = byId("sheet"), line = 40;
  if (altKey || ctrlKey || metaKey || target.matches("input, select, textarea")) return;
  const page = target.matches("button, summary") ? 0 : (sheet.clientHeight - line) * (shiftKey ? -1 : 1);
  const distance = { ArrowDown: line, ArrowUp: -line, " ": page }[key];
  if (!distance) return;
  event.preventDefault();
  sheet.scrollBy(0, distance);
});

byId("close").addEventListener("click", () => inspector.close());
byId("sheet").addEventListener("scroll", () => inspector.showIfMore());
