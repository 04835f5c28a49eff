// Ties the page together: one cursor, moved by the address, the mouse and the keys.

const viewer = {
  game: new Game(JSON.parse(byId("game").textContent)),
  fetchImpact: null, // These three are for a live page to replace.
  fetchRules: null,
  tools: () => null,

  build() {
    this.board ??= new BoardView(this.game);
    this.race = new RaceChart(this.game, (action) => this.go(action));
    buildTrack(this.game);
    buildLists(this.game);
    buildEdits();
  },

  // Someone who is looking at the past, or at one action's details, is left there.
  add(news) {
    const { game } = this, following = game.at === game.last && !inspector.holdsCursor;
    game.add(news);
    keepingFocus(() => this.build());
    if (following) this.showThePresent();
    else this.show(game.at);
  },

  // An address without a number means the last action, whichever that is.
  showThePresent() {
    this.show(this.game.last);
    if (location.hash) history.replaceState(null, "", location.pathname);
  },

  show(action) {
    this.game.seek(action);
    keepingFocus(() => this.draw());
  },

  draw() {
    const { game } = this;
    const changed = new Set(game.changedBy(game.at).map(({ fact }) => fact));
    this.board.draw(game, changed);
    this.race.draw(game);
    drawCaption(game);
    drawNow(game);
    drawMeeples(game, changed);
    rulesCard.draw(game);
    inspector.draw?.();
    dimLater(game);
    byId("slider").value = game.at;
  },

  go(action) {
    hush();
    edits.leave();
    this.show(action);
    bringIntoView(this.board.changes);
    // Some browsers throttle a run of address changes, and throw; the next step catches up.
    try { history.replaceState(null, "", `#${this.game.at}`); } catch {}
  },

  goToEdit(revision) {
    const edit = edits.named(revision);
    hush();
    this.show(edit?.after ?? this.game.last);
    if (edit) return edits.inspect(this.game, edit);
    edits.leave();
    say("warning", `This page has no revision ${revision}. Its latest is `, editLink(edits.all.at(-1), `revision ${edits.all.at(-1).revision}`), ".");
  },

  // A forum takes the full stop or the bracket after a link for a part of it.
  followAddress() {
    const { last } = this.game, [, wanted, revision] = location.hash.match(/^#(?:(\d+)|r(\d+))(?![0-9a-z])/i) ?? [];
    if (revision && edits.all.length) return this.goToEdit(revision);
    if (wanted && Number(wanted) <= last) return this.go(Number(wanted));
    edits.leave();
    this.show(last);
    if (wanted) say("warning", `This page ends at action ${last}, so it has no action ${wanted}. It shows its last.`);
    else if (location.hash) say("warning", `The address should end with an action's number, such as #${last}. This is the last action.`);
  },
};

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-step], [data-go], [data-part], [data-foul], [data-token], [data-fact], a[href^='#']");
  const { step, go, part, foul, token, fact } = chosen?.dataset ?? {}, { game } = viewer;
  const square = target.closest(".square");
  if (chosen?.hash === location.hash) viewer.followAddress(); // The address won't change, so nothing else would.
  if (step) viewer.go(destination(game, step));
  if (part) goToPart(byId(part).closest("section"));
  if (foul) inspectFoul(game, Number(foul));
  if (go ?? foul) viewer.go(Number(go ?? foul));
  if (token) inspectFactsOf(game, token);
  if (fact) inspectFact(game, fact);
  if (square) nudgeAboveDock(square);
});

function goToPart(section) {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

function nudgeAboveDock(node) {
  scrollBy(0, Math.max(0, node.getBoundingClientRect().bottom + 8 - byId("dock").getBoundingClientRect().top));
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && inspector.draw && !event.target.closest("#desk")) inspector.close();
  const step = stepForKey(event);
  if (!step) return;
  event.preventDefault();
  const { game } = viewer, action = destination(game, step);
  viewer.go(action);
  if (inspector.foul && inspector.foul !== action && game.findings.has(action)) inspectFoul(game, action);
});

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const { game } = viewer, name = nameMeant(game, byId("fact").value);
  hush();
  if (name) (game.facts.includes(name) ? inspectFact : inspectFactsOf)(game, name);
  else say("warning", "There is no such fact. Try Square 22, royal-hand, or a Meeple's name, alone or with .small or .hand.");
});

byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
});

byId("slider").addEventListener("input", ({ target }) => viewer.go(Number(target.value)));
window.addEventListener("hashchange", () => viewer.followAddress());
edits.load(JSON.parse(byId("edits").textContent));
viewer.build();
viewer.followAddress();
