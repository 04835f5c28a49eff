// The viewer, in a frame. It is a blob because the viewer's own links, such as #r24, need an address to be relative to.

const frame = {
  node: null,
  address: null,

  // `onEdit` is told the revision that is open, or undefined, whenever that may have changed.
  show(html, revision, onEdit) {
    this.remove();
    this.address = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    this.node = h("iframe", { title: "The game", src: this.address + (revision ? `#r${revision}` : ""), onload: () => this.watch(onEdit) });
    put(byId("game"), this.node);
  },

  remove() {
    this.node?.remove();
    URL.revokeObjectURL(this.address);
    this.node = null;
  },

  get revision() {
    return this.node?.contentWindow.location.hash.match(/^#r(\d+)/)?.[1];
  },

  goTo(revision) {
    const { location } = this.node.contentWindow;
    if (revision !== this.revision) location.replace(`${this.address}#${revision ? `r${revision}` : ""}`);
  },

  watch(onEdit) {
    const inside = this.node.contentWindow, [ours, theirs] = [document, inside.document].map((each) => each.documentElement.dataset);
    if (ours.theme) theirs.theme = ours.theme;
    // A step changes the viewer's address with no event of its own.
    for (const type of ["hashchange", "click", "keydown", "input"]) {
      inside.addEventListener(type, () => {
        if (theirs.theme) ours.theme = theirs.theme;
        onEdit(this.revision);
      });
    }
    // The policy lets no other site into the frame, so a diff opens in a new tab.
    inside.addEventListener("click", ({ target }) => target.closest("a[href^='http' i]")?.setAttribute("target", "_blank"));
    acceptDrops(inside);
    if (byId("desk").dataset.shown === "game" && !byId("bar").contains(document.activeElement)) inside.focus();
  },
};
