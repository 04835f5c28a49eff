// The sheet that opens over the dock, so that the board stays where it is.

const inspector = {
  draw: null, // Called again whenever the cursor moves or the game grows.
  opener: null,
  holdsCursor: false, // Whether it is about the action shown, which news must then not move on.

  open(draw, holdsCursor = false) {
    this.holdsCursor = holdsCursor;
    const panel = byId("inspector");
    if (!panel.contains(document.activeElement)) this.opener = document.activeElement;
    panel.hidden = false;
    (this.draw = draw)();
    byId("sheet").scrollTop = 0;
    panel.focus({ preventScroll: true });
    dimLater(viewer.game);
  },

  fill(title, ...content) {
    put(byId("inspector").querySelector("h2"), title);
    const sheet = byId("sheet"), { scrollTop } = sheet;
    put(sheet, h("div", {}, content)).scrollTop = scrollTop;
    this.sizes.disconnect();
    for (const node of [sheet, sheet.firstChild]) this.sizes.observe(node);
  },

  close() {
    byId("inspector").hidden = true;
    this.draw = null;
    this.holdsCursor = false;
    if (this.opener?.isConnected) this.opener.focus({ preventScroll: true });
  },

  // A phone hides its scroll bars, and a list that is cut would look complete.
  showIfMore() {
    const { scrollTop, clientHeight, scrollHeight } = byId("sheet");
    byId("more").hidden = scrollTop + clientHeight >= scrollHeight - 4;
  },

  sizes: new ResizeObserver(() => inspector.showIfMore()),
};

byId("close").addEventListener("click", () => inspector.close());
byId("sheet").addEventListener("scroll", () => inspector.showIfMore());
