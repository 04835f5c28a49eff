// The rules at the cursor, laid out as `rules --game` lays them out.

const rulesCard = {
  since: null, // The action that left the rules as they are shown.

  draw(game) {
    const since = game.ruleChanges.findLast((action) => action <= game.at) ?? 0;
    if (since === this.since) return;
    this.since = since;
    put(byId("rules-since"), since ? ["in force since ", actionLink(since)] : "as the game began");
    if (game.rulebooks.has(since)) put(byId("rules"), rulebookRows(game.rulebooks.get(since)));
    else if (viewer.fetchRules) this.fetch(game, since);
    else put(byId("rules"), soft("These rules aren't in this page. Run ", h("code", {}, `boardgamia rules --game GAME --at ${since}`), "."));
  },

  redraw(game) {
    this.since = null;
    this.draw(game);
  },

  async fetch(game, since) {
    put(byId("rules"), soft("Fetching the rules…"));
    try {
      game.rulebooks.set(since, await viewer.fetchRules(since));
      if (since === this.since) this.redraw(game);
    } catch (error) {
      const again = button({ class: "link", onclick: () => keepingFocus(() => this.redraw(game)) }, "Fetch them again");
      if (since === this.since) put(byId("rules"), soft(prose(error.message), " ", again));
    }
  },
};

function rulebookRows({ amendments, turn, clauses, settings, rules }) {
  const part = (title, rows) => h("div", { class: "part" }, h("h3", {}, title), h("ul", {}, rows));
  const dated = (action) => action && [" ", h("a", { class: "dated", href: `#${action}` }, `[action ${action}]`)];
  const clause = ({ text, enacted, steps }, known) => h("li", {}, text, dated(enacted === known ? null : enacted),
    h("ul", {}, steps.map((step) => h("li", { class: "effect", "--depth": step.search(/\S/) }, step))));
  const verb = ({ usage, phase, text, enacted, repealed, clauses }) => repealed
    ? h("li", {}, h("s", {}, h("code", {}, usage)), " repealed", dated(repealed))
    : h("li", {}, h("code", {}, usage), phase && ` ${text}`, dated(enacted), h("ul", {}, clauses.map((each) => clause(each, enacted))));
  const amendment = ({ name, enacted, text, source }) => h("div", { class: "part" },
    h("h3", {}, `Amended by ${name} at `, h("a", { href: `#${enacted}` }, `action ${enacted}`), "."),
    [...text.split("\n\n"), source].map((paragraph) => soft(paragraph)));

  const phases = [...new Set(turn.map(({ phase }) => phase))].sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
  const choices = rules.filter(({ id }) => Object.hasOwn(settings, id));
  const changed = choices.filter((setting) => settings[setting.id] !== setting.default);
  return [
    h("div", { class: "provisions" },
      amendments.map(amendment),
      phases.map((phase) => part(phase ? `Phase ${phase}` : "Outside the Turn", turn.filter((each) => each.phase === phase).map(verb))),
      clauses.length > 0 && part("Values, Gates and triggers", clauses.map((each) => clause(each))),
      changed.length > 0 && h("p", { class: "part" }, h("b", {}, "Settings changed: "), changed.map(({ id }) => `${id} ${settings[id]}`).join("; "))),
    h("details", {}, h("summary", {}, "Every setting"),
      h("ul", { class: "rows" }, choices.map(({ id, text }) => h("li", {}, h("code", {}, `${id} ${settings[id]}`), soft(text))))),
  ];
}
