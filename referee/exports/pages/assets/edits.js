// A wiki page's edits, and what needs attention. A game that isn't followed has neither.

const MATTER_NAMES = { foul: "open foul", undo: "open undo", roll: "roll problem", pending: "pending ruling" };
const VALUES_AT_FIRST = 5;

const edits = {
  draw: null, // That of the edit whose sheet was opened last.

  load(data) {
    const { edits: all = [], matters = [] } = data ?? {};
    Object.assign(this, { all, matters, places: new Map(all.map(({ revision }, place) => [revision, place])) });
    this.byAction = new Map(all.flatMap((edit) => edit.actions.map((action) => [action, edit])));
  },

  named(revision) {
    return this.all[this.places.get(Number(revision))];
  },

  mattersOf({ revision }) {
    return this.matters.filter((matter) => matter.revision === revision);
  },

  inspect(game, edit) {
    inspector.open((this.draw = () => inspector.fill([editorOf(edit), " ", editBadges(edit)], editInFull(game, edit))));
  },

  // An edit's sheet stays only while the address names that edit.
  leave() {
    if (inspector.draw && inspector.draw === this.draw) inspector.close();
  },
};

const editorOf = ({ editor }) => (editor === null ? "A hidden editor's edit" : `${editor}'s edit`);
const editLink = ({ revision }, text = `Revision ${revision}`) => h("a", { href: `#r${revision}` }, text);
const matterBadge = ({ kind }) => badge(kind === "foul" ? "open" : "assumed", MATTER_NAMES[kind] ?? kind);

function editBadges(edit) {
  const { verdict, open } = edit, others = edits.mattersOf(edit).filter(({ kind }) => kind !== verdict);
  const own = open ? matterBadge({ kind: verdict }) : verdict === "foul" ? badge("closed", "closed foul") : badge(verdict);
  return [own, [...new Set(others.map(({ kind }) => kind))].map((kind) => [" ", matterBadge({ kind })])];
}

// A message with its lines for the referee marked, and a link for each other edit that it names.
const linked = (message) => message.split(/`([^`]+ [^`]+)`|\b(revision \d+)/).map((part, i) => {
  const edit = i % 3 === 2 && part && edits.named(part.split(" ")[1]);
  return edit ? editLink(edit, part) : i % 3 === 1 && part ? h("code", {}, part) : part;
});

function buildEdits() {
  const { all, matters } = edits;
  if (!all.length) return;
  put(byId("matters"), matters.length ? someOf(matters, 5, matterRow, "matters")
    : h("li", {}, "Nothing does. The latest edit is ", editLink(all.at(-1), `revision ${all.at(-1).revision}`), "."));
  put(byId("edit-list"), someOf(all.toReversed(), 12, editRow, "edits"));
}

function matterRow(matter) {
  const edit = edits.named(matter.revision);
  return h("li", {}, h("p", {}, edit && [editLink(edit, `${editorOf(edit)}, revision ${edit.revision}`), " "], matterBadge(matter)),
    h("p", {}, linked(matter.message)), edit ? ongoingNote(matter) : remedy(matter));
}

const editRow = (edit) => h("li", {}, editLink(edit), " ", editBadges(edit), soft([edit.editor, edit.time].filter(Boolean).join(" · ")));
const ongoingNote = ({ ongoing }) => ongoing && soft("This sitting may still be going on, so its editor may yet mend it.");

function remedy(matter) {
  const { kind, should, stands, advice, closing } = matter;
  const value = ([fact, right, shown]) => h("li", {}, `${fact}: `, h("b", {}, right), `, not ${shown}`);
  return [
    should.length > 0 && h("div", { class: "verdict cured should" },
      h("h3", {}, kind === "pending" ? "The page should say" : "By the likeliest ruling, the page should say"),
      h("ul", {}, someOf(should, VALUES_AT_FIRST, value))),
    stands && h("p", { class: "verdict cured should" }, "By the likeliest ruling, the page stays as it is."),
    advice !== "" && h("p", {}, linked(advice)),
    ongoingNote(matter),
    closing.length > 0 && soft("The referee can close it with ", closing.map((line, i) => [i > 0 && " or ", h("code", { class: "closing" }, line)]), "."),
  ];
}

function editInFull(game, edit) {
  const place = edits.places.get(edit.revision), [earlier, later] = [edits.all[place - 1], edits.all[place + 1]];
  const findings = edit.fouls.map((action) => game.findings.get(action));
  const broken = new Map(findings.flatMap(({ action, rules }) => rules.map((rule) => [rule, action])));
  const rolls = new Map(edit.rolls);
  const playRow = (action) => h("li", {}, actionLink(action), ` ${game.steps[action].sentence} `, statusBadges(game, action),
    rolls.has(action) && soft(rolls.get(action)),
    game.citations.get(action)?.assumed.length > 0 && soft(`Not in the evidence: ${game.citations.get(action).assumed.join("; ")}.`),
    edit.fouls.includes(action) ? h("p", {}, foulLink(action, "More on this foul")) : rulingNote(game, action, "soft"));
  return h("div", { id: "edit" },
    h("p", {}, linked(edit.message)),
    [...broken].map(([rule, action]) => ruleNote(game, rule, action)),
    edit.fouls.map((action) => rulingNote(game, action)),
    edits.mattersOf(edit).map((matter) =>
      [matter.kind !== edit.verdict && h("p", { class: "verdict warning" }, linked(matter.message)), remedy(matter)]),
    h("p", { class: "around" },
      earlier && editLink(earlier, "‹ Earlier edit"),
      /^https?:\/\//i.test(edit.diff) && h("a", { href: edit.diff, rel: "noreferrer" }, "Its diff on the wiki"),
      later && editLink(later, "Later edit ›")),
    edit.actions.length > 0 && [h("h3", {}, "Its play"), h("ol", { class: "rows" }, someOf(edit.actions, 12, playRow, `r${edit.revision}`))],
    edit.time && soft(`Saved on ${edit.time}.`));
}
