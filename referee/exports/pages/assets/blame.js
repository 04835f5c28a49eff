// A fact's history, and what stands on a Square.

function factHistory(game, fact) {
  const row = (change) => h("li", { "data-action": change.action },
    actionLink(change.action), " ", fromTo(change), " ", statusBadges(game, change.action),
    h("p", {}, h("code", {}, game.text(change.action))),
    game.undone.has(change.action) && soft(game.undone.get(change.action).text));
  const changes = game.blame(fact);
  return [
    h("h3", {}, `${fact}: ${counted(changes.length, "change")}`),
    changes.length ? h("ol", { class: "rows" }, someOf(changes, 50, row, fact)) : soft("No action has changed it."),
  ];
}

function inspectFact(game, fact) {
  const square = Number(fact.match(/^square\.(\d+)$/)?.[1]);
  inspector.open(() => {
    const here = tokensBySquare(game).get(square) ?? [];
    inspector.fill(
      square ? `Square ${square}: ${game.value(fact)}` : `Blame: ${fact}`,
      here.length > 0 && h("div", { class: "tray" }, h("div", {}, here.map((token) => chip(token, new Set(), true)))),
      factHistory(game, fact),
    );
  });
}

// For a Token or a Meeple.
const inspectFactsOf = (game, owner) => inspector.open(() => inspector.fill(`Blame: ${owner}`,
  game.facts.filter((fact) => fact.startsWith(`${owner}.`) && game.shows(fact)).map((fact) => factHistory(game, fact))));
