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
    return this.meeples.filter(({ name }) => this.value(`${name}.sprint`) !== undefined);
  }

  // A Meeple's starting values are no change.
  changedBy(action) {
    return this.changes[action].filter(({ fact, from }) => from !== undefined && !isDerived(fact));
  }

  blame(wanted) {
    return this.changes.flatMap((_, action) =>
      this.changedBy(action).filter(({ fact }) => fact === wanted).map((change) => ({ action, ...change })));
  }
}
