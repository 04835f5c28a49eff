// The track of fouls and rulings, and where each kind of step lands.

const MOST_ROUND_TICKS = 120;
const MOST_MARKS = 400;

function buildTrack(game) {
  const place = (node, action) => {
    node.style.left = `${(100 * action) / Math.max(1, game.last)}%`;
    return node;
  };
  const mark = (action, title, attributes, symbol) =>
    place(button({ tabindex: -1, title, "aria-label": title, ...attributes }, symbol), action);
  // Marks closer than a pixel or two would only hide each other, and slow every step.
  const thinned = (marks, actionOf) => [
    ...new Map(marks.toReversed().map((m) => [Math.round((MOST_MARKS * actionOf(m)) / game.last), m])).values(),
  ];
  const foul = ({ action, status }) =>
    mark(action, `Action ${action}: ${status} foul`, { class: status, "data-foul": action }, status === "open" ? "▼" : "▽");
  const ruleChange = (action) => mark(action, `Action ${action}: the rules changed`, { class: "enacted", "data-go": action }, "§");
  const { laps } = game, rulings = [...game.rulings.keys()];
  const findings = [...game.findings.values()].map((finding) => ({ action: finding.action, status: foulStatus(game, finding) }));
  put(
    byId("marks"),
    laps.length <= MOST_ROUND_TICKS && laps.map(([, action]) => place(h("i"), action)),
    [false, true].map((open) => thinned(findings.filter((f) => (f.status === "open") === open), (f) => f.action).map(foul)),
    thinned(game.ruleChanges.filter((action) => !game.rulings.has(action)), Number).map(ruleChange),
    thinned(rulings, Number).map((action) => mark(action, `Action ${action}: a ruling`, { class: "ruling", "data-go": action }, "◆")),
  );
  byId("slider").max = game.last;
}

// `step` is "first", "last", or a unit and a direction, as "turn+".
function destination(game, step) {
  if (step === "first" || step === "last") return step === "last" ? game.last : 0;
  const unit = step.slice(0, -1), forward = step.endsWith("+");
  if (unit === "action") return game.at + (forward ? 1 : -1);
  const stops = {
    turn: game.turns,
    round: game.laps.map(([, action]) => action),
    foul: [...game.findings.keys()],
    ruling: [...game.rulings.keys()],
  }[unit];
  const stop = forward ? stops.find((action) => action > game.at) : stops.findLast((action) => action < game.at);
  return stop ?? (["foul", "ruling"].includes(unit) ? game.at : forward ? game.last : 0);
}

function stepForKey({ key, shiftKey, altKey, ctrlKey, metaKey, target }) {
  if (altKey || ctrlKey || metaKey || target.matches("input:not([type=range]), select, textarea")) return null;
  const unit = shiftKey ? "turn" : "action", way = shiftKey ? "-" : "+";
  const steps = {
    ArrowLeft: `${unit}-`, ArrowRight: `${unit}+`, PageUp: "round-", PageDown: "round+",
    Home: "first", End: "last", f: `foul${way}`, r: `ruling${way}`,
  };
  return steps[key] ?? steps[key.toLowerCase()] ?? null;
}
