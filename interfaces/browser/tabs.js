// The viewer alone, or one panel with it: beside it on a wide screen, and over it on a phone.

const tabs = {
  buttons: [...byId("tabs").children],

  offer(names) {
    for (const tab of this.buttons) tab.hidden = !names.includes(tab.dataset.tab);
    const { shown } = byId("desk").dataset;
    this.show(names.includes(shown) ? shown : "game");
  },

  show(name) {
    byId("desk").dataset.shown = name;
    for (const tab of this.buttons) tab.setAttribute("aria-current", tab.dataset.tab === name);
    for (const panel of document.querySelectorAll(".panel")) panel.hidden = panel.id !== name;
  },
};

byId("tabs").addEventListener("click", ({ target }) => {
  const name = target.closest("[data-tab]")?.dataset.tab;
  if (!name) return;
  tabs.show(name);
  (name === "game" ? frame.node.contentWindow : byId(name)).focus();
});
