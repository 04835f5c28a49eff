// A foul's rules, and what a ruling would do.

const ruleNote = (game, rule, action) =>
  h("p", { class: "verdict rule" }, h("code", {}, rule), " ", game.rules.get(`${rule} ${action}`) ?? game.rules.get(rule));

const changesAt = (action, changes) => [
  h("h3", {}, `${changes.length ? counted(changes.length, "fact") : "No fact"} would change, measured at action ${action}`),
  changeList(changes),
];

function impactRows(impact) {
  const { ruling, falls, owed, cured, reasons, changes, masks, draft, hidden = [] } = impact;
  const owing = new Set(owed), unlisted = falls.length + owed.length - reasons.length;
  const reason = ({ action, text, reason }) =>
    h("li", {}, actionLink(action), " ", h("code", {}, text), soft(owing.has(action) && "Stays, though ", reason));
  return [
    h("h3", {}, "With ", h("code", {}, ruling), `, ${falls.length ? counted(falls.length, "later action") : "no later action"} would fall`),
    h("ol", { class: "rows" }, someOf(reasons, 20, reason), unlisted > 0 && h("li", {}, `and ${unlisted} more`)),
    cured.length > 0 && h("div", {}, `It would cure ${counted(cured.length, "open foul")}: `, actionLinks(cured)),
    changesAt(impact.action, changes.filter(({ fact }) => !hidden.includes(fact))),
    masks.map(({ action, fact }) => soft(actionLink(action), ` overwrites ${fact}, which hides the effect there.`)),
    draft.length > 0 && h("details", {}, h("summary", {}, "As a Call for Judgment"), h("pre", {}, draft.join("\n"))),
  ];
}

// Working out an impact replays the game, so a live page does that only when it is asked to.
function inspectFoul(game, action) {
  const finding = game.findings.get(action), edit = edits.byAction.get(action);
  const mayRevert = () => finding.status !== "reverted" && !game.cures.has(action);
  let instead = soft("Its impact isn't in this page. Run ", h("code", {}, `boardgamia impact GAME ${action}`), ".");

  async function workOut() {
    game.impacts.delete(action);
    instead = soft("Working out its impact…");
    draw();
    try {
      game.impacts.set(action, await viewer.fetchImpact(action));
    } catch (error) {
      instead = soft(prose(error.message), " ", again);
    }
    if (inspector.draw === draw) draw();
  }
  const again = button({ class: "link", onclick: workOut }, "Work it out again");

  function draw() {
    const impact = game.impacts.get(action), stale = impact?.action < game.last;
    inspector.fill(
      [`The foul at action ${action} `, badge(foulStatus(game, finding))],
      h("p", {}, edit?.fouls.includes(action) ? [edit.message, " ", editLink(edit, "The whole edit")] : verdictOf(finding)),
      finding.rules.map((rule) => ruleNote(game, rule, action)),
      cureNote(game, action),
      rulingNote(game, action),
      viewer.tools(action),
      mayRevert() && h("div", { id: "impact" },
        stale && h("p", { class: "verdict warning" }, `The game has moved on since action ${impact.action}, so this may be out of date. `, again),
        impact ? h("div", { class: classes({ stale }) }, impactRows(impact)) : instead),
    );
  }

  inspector.open(draw);
  inspector.foul = action;
  if (viewer.fetchImpact && mayRevert() && game.impacts.get(action)?.action !== game.last) workOut();
}
