// Ties the page together: one cursor, moved by the address, the mouse and the keys.

const viewer = {
  game: null,
  fetchImpact: null,

  load(data, at) {
    this.game = new Game(data);
    this.board ??= new BoardView(this.game);
    this.race = new RaceChart(this.game, (action) => this.go(action));
    buildTrack(this.game);
    buildLists(this.game);
    this.show(at ?? this.game.last);
  },

  show(action) {
    const { game } = this, focused = document.activeElement;
    game.seek(action);
    const changed = new Set(game.changedBy(game.at).map(({ fact }) => fact));
    this.board.draw(game, changed);
    this.race.draw(game);
    drawNow(game);
    drawMeeples(game, changed);
    dimLater(game);
    byId("slider").value = game.at;
    if (focused && !focused.isConnected) byId("slider").focus({ preventScroll: true });
  },

  go(action) {
    this.show(action);
    // Some browsers throttle a run of address changes, and throw; the next step catches up.
    try { history.replaceState(null, "", `#${this.game.at}`); } catch {}
  },
};

const actionInAddress = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null);

document.addEventListener("click", ({ target }) => {
  const { step, go, foul, token, fact } = target.closest("[data-step], [data-go], [data-foul], [data-token], [data-fact]")?.dataset ?? {};
  if (step) viewer.go(destination(viewer.game, step));
  if (go ?? foul) viewer.go(Number(go ?? foul));
  if (foul) inspectFoul(viewer.game, Number(foul), viewer.fetchImpact);
  if (token) inspectFacts(viewer.game, token, [`${token}.position`, `${token}.kittens`]);
  if (fact) inspectFacts(viewer.game, fact, [fact]);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !byId("inspector").hidden) byId("inspector").querySelector("header button").click();
  const step = stepForKey(event);
  if (!step) return;
  event.preventDefault();
  viewer.go(destination(viewer.game, step));
});

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = byId("fact").value.trim().toLowerCase().replace(/^\d+$/, "square.$&");
  const fact = viewer.game.data.facts.find((name) => name.toLowerCase() === typed && !isDerived(name));
  if (fact) inspectFacts(viewer.game, fact, [fact]);
  else inspect("No such fact", h("p", {}, "Try square.22, royal-hand, or a Meeple's name with .small.position or .hand."));
});

byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

byId("slider").addEventListener("input", ({ target }) => viewer.go(Number(target.value)));
const followAddress = () => (location.hash ? viewer.go(actionInAddress() ?? viewer.game.last) : viewer.show(viewer.game.last));
window.addEventListener("hashchange", followAddress);
viewer.load(JSON.parse(byId("game").textContent));
if (location.hash) followAddress();
