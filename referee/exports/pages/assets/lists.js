// The lists that cover the whole game. They are built when it grows, and only dimmed as the cursor moves.

const ROWS_AT_FIRST = 30;

// How numbers came into a Hand, by the cause of the action that put them there.
const ORIGINS = {
  play: "rolled",
  set: "set by a referee, not rolled",
  seen: "copied from the tracker, not rolled",
  ruling: "put there by a ruling",
};

function buildLists(game) {
  const findings = [...game.findings.values()], open = findings.filter(({ status }) => status === "open");
  const undecided = [...game.citations.values()].filter((cited) => cited.undecided).length;
  const size = edits.all.length ? `${counted(edits.all.length, "edit")} · `
    : [`${counted(game.last, "action")} · `, undecided > 0 && `${undecided} undecided · `];
  put(byId("tally"), size, `${counted(findings.length, "foul")} `, open.length > 0 &&
    badge(open.length > game.cures.size ? "open" : "cured", `${open.length} open${game.cures.size ? `, ${game.cures.size} of them cured` : ""}`));
  put(byId("head"), game.head);
  const list = (id, items, row, otherwise) =>
    put(byId(id), items.length ? someOf(items, ROWS_AT_FIRST, (item) => row(game, item), id) : h("li", { class: "soft" }, otherwise));
  list("findings", [...open, ...findings.filter(({ status }) => status !== "open")], foulRow, undecided ? "No foul was found, but the undecided lines could not be judged." : "Every action was legal.");
  list("rulings", [...game.rulings.keys()], rulingRow, "No ruling has been made.");
  list("holdings", game.asPlayed(game.holdings), holdingRow, "It has always been empty.");
  list("reigns", [...game.reigns.values()], reignRow, "No Island has had a Royal.");
  const named = game.facts.filter((fact) => game.shows(fact));
  if (named.length !== byId("facts").childElementCount) put(byId("facts"), named.map((value) => h("option", { value })));
}

const foulRow = (game, finding) => h("li", { "data-action": finding.action },
  foulLink(finding.action, `Action ${finding.action}`), " ", badge(foulStatus(game, finding)), " ",
  edits.byAction.has(finding.action) && editLink(edits.byAction.get(finding.action)), h("p", {}, verdictOf(finding)),
  cureNote(game, finding.action, "soft"),
  game.rulingsOn.has(finding.action) && h("div", { class: "soft" }, "Ruled on at ", actionLinks(game.rulingsOn.get(finding.action))));

const rulingRow = (game, action) => h("li", { "data-action": action },
  actionLink(action), " ", h("code", {}, game.text(action)), " ", statusBadges(game, action),
  h("div", { class: "soft" }, bearingNote(game, action)), rulingNote(game, action, "soft"));

function holdingRow(game, { action, round, meeple, hand, name, rank, sum, beat, beat_rank, rolls, rolled, won, cause, text, sent }) {
  const origin = meeple !== null ? "holds unrolled numbers" : { play: "not rolled", ruling: "by a ruling" }[cause] ?? cause;
  const how = meeple === null ? h("code", {}, text) : `Claimed by ${game.nameAt(meeple, game.last, sent)}`;
  return h("li", { "data-action": action },
    h("p", {}, actionLink(action), " ", dice(hand), " ", rolled ? badge("rolled") : badge("unrolled", origin), " ", statusBadges(game, action)),
    h("p", {}, h("b", {}, hand.length ? name : "empty"), rank !== null && `, rank ${rank}, sum ${sum}`),
    soft(how, `, in round ${round}`),
    h("ul", { class: "rolls soft" }, rolls.map((roll) =>
      h("li", {}, actionLink(roll.action), " ", dice(roll.numbers), ` ${ORIGINS[roll.cause]} `, statusBadges(game, roll.action)))),
    soft(`It ${won ? "beat" : "replaced"} `, beat.length ? [dice(beat), ` ${beat_rank}`] : "an empty Hand"),
    game.late.has(action) && h("div", { class: "soft" }, bearingNote(game, action)),
    rulingNote(game, action, "soft"));
}

function reignRow(game, { island, meeple, from, until, sent }) {
  const at = (word, action) => soft(`${word} `, actionLink(action), `: ${game.steps[action].sentence} `, statusBadges(game, action));
  return h("li", { "data-action": from },
    h("b", {}, `♛ ${game.nameAt(meeple, game.last, sent)}`), `, ${game.islands.find(({ id }) => id === island).title} `,
    until === null && badge("royal", "still Royal"), at("From", from), until !== null && at("Until", until));
}

function dimLater(game) {
  for (const row of document.querySelectorAll(":is(#holdings, #reigns, #inspector) [data-action]")) {
    row.classList.toggle("later", Number(row.dataset.action) > game.at);
  }
}
