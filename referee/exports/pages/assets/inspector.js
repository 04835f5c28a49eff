// What opens on a click: a fact's blame, or a foul's rule and impact.

function inspect(title, ...content) {
  const panel = byId("inspector"), opener = document.activeElement;
  const close = () => {
    panel.hidden = true;
    if (opener?.isConnected) opener.focus({ preventScroll: true });
  };
  put(panel, h("header", {}, h("h2", {}, title), h("button", { type: "button", "aria-label": "Close", onclick: close }, "✕")), content);
  panel.hidden = false;
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

function inspectFacts(game, title, facts) {
  const row = ({ action, from, to }) => h("li", { "data-action": action },
    actionLink(action), ` ${spoken(from)} → `, h("b", {}, spoken(to)), " ", statusBadges(game, action),
    h("p", {}, h("code", {}, game.text(action))),
    lateNote(game, action, "soft"),
    game.undone.has(action) && h("p", { class: "soft" }, game.undone.get(action).text));
  const history = (fact) => {
    const changes = game.blame(fact);
    return [
      facts.length > 1 && h("h3", {}, fact),
      changes.length ? h("ol", { class: "rows" }, changes.map(row)) : h("p", { class: "soft" }, "No action has changed it."),
    ];
  };
  inspect(`Blame: ${title}`, facts.map(history));
  dimLater(game);
}

function impactRows(impact) {
  const { falls, owed, reasons, changes, masks, draft } = impact;
  const owing = new Set(owed), unlisted = falls.length + owed.length - reasons.length;
  return [
    h("h3", {}, `If it were reverted, ${counted(falls.length, "later action")} would fall`),
    h("ol", { class: "rows" },
      reasons.map(({ action, text, reason }) => h("li", {}, actionLink(action), " ", h("code", {}, text),
        h("p", { class: "soft" }, owing.has(action) && "Stays, though ", reason))),
      unlisted > 0 && h("li", {}, `and ${unlisted} more`)),
    h("h3", {}, `${counted(changes.length, "fact")} would change`),
    h("ul", { class: "changes" }, changes.map(changeRow)),
    masks.map(({ action, fact }) => h("p", { class: "soft" }, actionLink(action), ` overwrites ${fact}, which hides the effect there.`)),
    draft.length > 0 && h("details", {}, h("summary", {}, "As a Call for Judgment"), h("pre", {}, draft.join("\n"))),
  ];
}

function inspectFoul(game, action, fetchImpact) {
  const finding = game.findings.get(action), impact = h("div", { id: "impact" });
  inspect(
    `The foul at action ${action}`,
    h("p", {}, verdictOf(finding)),
    finding.rules.map((rule) => h("p", { class: "verdict" }, h("code", {}, rule), " ", game.data.rules[`${rule} ${action}`] ?? game.data.rules[rule])),
    game.undone.has(action) && h("p", { class: "verdict ruled" }, game.undone.get(action).text),
    impact,
  );
  if (finding.status === "reverted") return;
  const elsewhere = () => put(impact, h("p", { class: "soft" }, "Its impact isn't in this page. Run ", h("code", {}, `boardgamia impact GAME ${action}`), "."));
  if (game.impacts.has(action)) put(impact, impactRows(game.impacts.get(action)));
  else if (fetchImpact) fetchImpact(action).then((found) => put(impact, impactRows(found)), elsewhere);
  else elsewhere();
}
