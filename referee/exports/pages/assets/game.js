// The projections' data, and a cursor over it. It assigns recorded values and knows no rule.

const isDerived = (fact) => /^(phase|endgame|royal-rank)$|\.rank$/.test(fact);

class Game {
  constructor(data) {
    this.data = data;
    this.last = data.steps.length;
    this.findings = new Map(data.findings.map((finding) => [finding.action, finding]));
    this.impacts = new Map(data.impacts.map((impact) => [impact.targets[0], impact]));
    this.undone = new Map(data.undone.map(([action, status, text]) => [action, { status, text }]));
    this.amendments = new Map(data.amendments);
    this.late = new Map(data.late);
    this.letters = new Map(data.letters);
    // Hues a golden angle apart stay distinct however many Meeples join.
    this.meeples = data.meeples.map(([name, mark], place) => ({ name, mark, hue: 210 + place * 137.5 }));

    this.values = new Map(data.opening.map((value, place) => [data.facts[place], value]));
    this.changes = [[]];
    for (const [, flat] of data.steps) {
      const changes = [];
      for (let i = 0; i < flat.length; i += 2) {
        const fact = data.facts[flat[i]];
        changes.push({ fact, from: this.values.get(fact), to: flat[i + 1] });
        this.values.set(fact, flat[i + 1]);
      }
      this.changes.push(changes);
    }
    this.at = this.last;
  }

  seek(action) {
    const goal = Math.max(0, Math.min(this.last, action));
    while (this.at < goal) for (const { fact, to } of this.changes[++this.at]) this.values.set(fact, to);
    while (this.at > goal) for (const { fact, from } of this.changes[this.at--]) this.values.set(fact, from);
  }

  value(fact) {
    return this.values.get(fact);
  }

  text(action) {
    return this.data.steps[action - 1][0];
  }

  present() {
    return this.meeples.map((meeple) => ({ ...meeple, name: this.nameAt(meeple.name, this.at) }))
      .filter(({ name }) => this.value(`${name}.sprint`) != null);
  }

  // What a Meeple, or a fact of theirs, was called just after an action, given the name that it has at `known`.
  nameAt(name, action, known = this.last) {
    const between = this.data.renamings.filter(([number]) => number > Math.min(action, known) && number <= Math.max(action, known));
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
    if (this.data.renamings.some(([number]) => number === action)) return [];
    const changes = this.changes[action];
    const passing = changes.filter(({ fact, from, to }) => fact.endsWith(".sprint") && (from == null || to == null))
      .map(({ fact }) => fact.slice(0, -"sprint".length));
    return changes.filter(({ fact, from }) => from !== undefined && !isDerived(fact) && !passing.some((owner) => fact.startsWith(owner)));
  }

  blame(wanted) {
    // A name that is not in use at the cursor means whoever had it last.
    const place = this.data.facts.indexOf(wanted), held = (changes) => changes.some(({ fact, to }) => fact === wanted && to != null);
    const known = this.value(wanted) != null || place < this.data.opening.length ? this.at : this.changes.findLastIndex(held);
    return this.asPlayed(this.changes.flatMap((_, action) => {
      const then = this.nameAt(wanted, action, known);
      return this.changedBy(action).filter(({ fact }) => fact === then).map((change) => ({ action, ...change }));
    }));
  }
}
