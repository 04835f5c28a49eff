// The projections' data, and a cursor over it. It assigns recorded values and knows no rule.

const isDerived = (fact) => /^(phase|endgame|game-over|royal-rank)$|\.rank$/.test(fact);

class Game {
  at = 0;
  last = 0;
  steps = [{ changes: [] }]; // By action number. The first is the empty game.
  turns = [];
  laps = [];
  marks = [];
  renamings = [];
  holdings = [];
  ruleChanges = [];
  everyone = []; // All who ever joined, by their latest names.
  columns = [];
  rules = new Map();
  findings = new Map();
  rulings = new Map();
  rulingsOn = new Map();
  undone = new Map();
  late = new Map();
  amendments = new Map();
  citations = new Map();
  reigns = new Map();
  cures = new Map(); // From a foul that is open but breaks no rule any more, to the ruling that cured it.

  constructor(timeline) {
    const { name, islands, sizes, letters, facts, opening, impacts, rulebooks } = timeline;
    Object.assign(this, { name, islands, sizes, letters: new Map(letters), facts: facts.slice(0, opening.length) });
    this.lasting = new Set(this.facts);
    this.values = new Map(opening.map((value, place) => [facts[place], value]));
    this.impacts = new Map(impacts.map((impact) => [impact.targets[0], impact]));
    this.rulebooks = new Map(rulebooks.map((book) => [book.action, book]));
    this.add(timeline);
  }

  // A whole timeline, or the news that continues it. News leaves out whatever is empty.
  add(news) {
    const { at } = this, each = (key) => news[key] ?? [];
    Object.assign(this, { head: news.head, events: news.events });
    this.facts.push(...each("new_facts"));
    this.seek(this.last);
    each("steps").forEach(([text, flat], place) => this.record(text, news.sentences[place], flat));
    this.seek(at);

    this.laps.pop(); // The round that was under way comes again.
    for (const key of ["turns", "laps", "marks", "renamings"]) for (const item of each(key)) this[key].push(item);
    for (const key of ["late", "amendments", "citations"]) for (const pair of each(key)) this[key].set(...pair);
    for (const pair of Object.entries(news.rules ?? {})) this.rules.set(...pair);
    for (const finding of each("findings")) this.findings.set(finding.action, finding);
    for (const ruling of each("bearings")) this.link(ruling);
    if (each("bearings").length) this.cures = new Map(each("cures"));
    for (const action of each("rule_changes")) this.ruleChanges.push(action);
    for (const [action, status, text] of each("undone")) {
      this.undone.set(action, { status, text });
      if (this.findings.has(action)) this.findings.get(action).status = status;
    }
    // These call a Meeple by the name of the day on which they were sent.
    for (const held of each("reigns")) this.holdings.push({ ...held, sent: this.last });
    for (const reign of each("crowns")) this.reigns.set(`${reign.island} ${reign.from}`, { ...reign, sent: this.last });
    this.columns = news.values ?? this.columns;
    this.hidden = news.hidden ?? this.hidden;
    // Hues a golden angle apart stay distinct however many Meeples join.
    if (news.meeples) this.everyone = news.meeples.map(([name], place) => ({ name, hue: 210 + place * 137.5 }));
    rightToLeft.learn([...this.everyone.map(({ name }) => name), ...this.renamings.map(([, old]) => old)]);
  }

  record(text, sentence, flat) {
    const changes = [];
    for (let i = 0; i < flat.length; i += 2) {
      const fact = this.facts[flat[i]];
      changes.push({ fact, from: this.values.get(fact), to: flat[i + 1] });
      this.values.set(fact, flat[i + 1]);
    }
    this.at = this.last = this.steps.push({ text, sentence, changes }) - 1;
  }

  link(ruling) {
    this.rulings.set(ruling.action, ruling);
    for (const action of [...ruling.targets, ...ruling.falls, ...ruling.restored]) {
      this.rulingsOn.set(action, [...(this.rulingsOn.get(action) ?? []), ruling.action]);
    }
  }

  seek(action) {
    const goal = Math.max(0, Math.min(this.last, action));
    while (this.at < goal) for (const { fact, to } of this.steps[++this.at].changes) this.values.set(fact, to);
    while (this.at > goal) for (const { fact, from } of this.steps[this.at--].changes) this.values.set(fact, from);
  }

  // Whether a fact is the players' own: not derived for this page, nor an amendment's bookkeeping.
  shows(fact) {
    return !isDerived(fact) && !this.hidden.includes(fact.split(".").at(-1));
  }

  value(fact) {
    return this.values.get(fact);
  }

  text(action) {
    return this.steps[action].text;
  }

  present() {
    const marks = new Map(Object.entries(this.marks.findLast(([action]) => action <= this.at)?.[1] ?? {}));
    return this.everyone.map(({ name, hue }) => ({ name: this.nameAt(name, this.at), hue }))
      .filter(({ name }) => marks.has(name)).map((meeple) => ({ ...meeple, mark: marks.get(meeple.name) }));
  }

  // What a Meeple, or a fact of theirs, was called just after an action, given the name that it has at `known`.
  nameAt(name, action, known = this.last) {
    const between = this.renamings.filter(([number]) => number > Math.min(action, known) && number <= Math.max(action, known));
    for (const [, old, to] of action < known ? between.toReversed() : between) {
      const [was, now] = [[old, to], [to, old]].find(([one]) => name === one || name.startsWith(`${one}.`)) ?? ["", ""];
      name = now + name.slice(was.length);
    }
    return name;
  }

  // With each inserted action just after the one that it follows.
  asPlayed(rows) {
    const place = ({ action }) => this.late.get(action)?.place ?? [action];
    return rows.toSorted((one, other) => {
      const [a, b] = [place(one), place(other)], i = a.findIndex((number, n) => number !== b[n]);
      return i < 0 ? a.length - b.length : a[i] - (b[i] ?? 0);
    });
  }

  // A Meeple's coming, going or new name is no change.
  changedBy(action) {
    if (this.renamings.some(([number]) => number === action)) return [];
    const { changes } = this.steps[action];
    const passing = changes.filter(({ fact, from, to }) => fact.endsWith(".sprint") && (from == null || to == null))
      .map(({ fact }) => fact.slice(0, -"sprint".length));
    return changes.filter(({ fact, from }) => from !== undefined && this.shows(fact) && !passing.some((owner) => fact.startsWith(owner)));
  }

  blame(wanted) {
    // A name that is not in use at the cursor means whoever had it last.
    const held = ({ changes }) => changes.some(({ fact, to }) => fact === wanted && to != null);
    const known = this.value(wanted) != null || this.lasting.has(wanted) ? this.at : this.steps.findLastIndex(held);
    return this.asPlayed(this.steps.flatMap(({ changes }, action) => {
      const then = this.nameAt(wanted, action, known);
      if (!changes.some(({ fact }) => fact === then)) return [];
      return this.changedBy(action).filter(({ fact }) => fact === then).map((change) => ({ action, ...change }));
    }));
  }
}
