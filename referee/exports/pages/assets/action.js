// One action: in the dock's caption, and in full.

const CHANGES_IN_CAPTION = 4;
const ITEMS_IN_CAPTION = 6; // Of a list, such as the turn order.

const verdictOf = (finding) => prose(finding.message.slice(finding.message.indexOf(": ") + 2));
const foulLink = (action, text) => button({ class: "link", "data-foul": action }, text);

const foulStatus = (game, { action, status }) => (game.cures.has(action) ? "cured" : status);

function statusBadges(game, action) {
  const finding = game.findings.get(action), undone = game.undone.get(action);
  return [
    finding ? badge(foulStatus(game, finding), `${foulStatus(game, finding)} foul`) : undone && badge(undone.status),
    game.citations.get(action)?.assumed.length > 0 && [" ", badge("assumed", "partly assumed")],
    game.citations.get(action)?.undecided && [" ", badge("assumed", "undecided")],
  ];
}

function drawCaption(game) {
  const { at } = game, order = game.value("order"), finding = game.findings.get(at), changes = game.changedBy(at);
  const won = game.value("game-over");
  const turn = won ?? (order.length ? `${order[0]}'s Turn, Phase ${game.value("phase")}` : "nobody is Current");
  byId("result").hidden = !won;
  put(byId("result"), won && `The game is over: ${won}.`);
  put(byId("where"), h("b", {}, `Action ${at}`), ` of ${game.last} · Round ${game.value("round")} · ${turn}`);
  byId("caption").classList.toggle("own", Boolean(byId("said").querySelector(`a[href="#${at}"]`)));
  if (at === 0) return put(byId("caption"), h("p", { class: "sentence" }, "Nobody has joined."));
  const unlisted = changes.length - CHANGES_IN_CAPTION;
  const short = (value) => (Array.isArray(value) && value.length > ITEMS_IN_CAPTION ? [...value.slice(0, 2), `and ${value.length - 2} more`] : value);
  const ranked = (fact, to) => (fact === "royal-hand" && to.length ? `${spoken(to)} (${game.value("royal-rank")})` : to);
  const brief = ({ fact, from, to }) => changeRow({ fact, from: short(from), to: ranked(fact, short(to)) });
  put(
    byId("caption"),
    h("p", { class: "sentence" }, statusBadges(game, at), " ", h("b", { class: classes({ wide: finding }) }, game.steps[at].sentence),
      finding && h("span", { class: "narrow" }, verdictOf(finding))),
    h("ul", { class: "changes inline" }, changes.slice(0, CHANGES_IN_CAPTION).map(brief),
      edits.byAction.has(at) && h("li", {}, editLink(edits.byAction.get(at))),
      h("li", {}, button({ class: "link details", onclick: () => inspectAction(game) }, unlisted > 0 ? `${unlisted} more, and details` : "Details"))),
  );
}

const actionTitle = (game) => (game.at ? [`Action ${game.at} `, statusBadges(game, game.at)] : "The empty game");
const drawNow = (game) => put(byId("now"), h("h2", {}, actionTitle(game)), actionInFull(game, game.at));
const inspectAction = (game) => inspector.open(() => inspector.fill(actionTitle(game), actionInFull(game, game.at)), true);

function actionInFull(game, action) {
  if (action === 0) return soft("Nobody has joined.");
  const finding = game.findings.get(action);
  return [
    h("code", { class: "line" }, game.text(action)),
    game.amendments.has(action) && h("details", {}, h("summary", {}, "The amendment's text"), h("pre", {}, game.amendments.get(action))),
    finding && h("p", { class: "verdict" }, verdictOf(finding), " ", foulLink(action, game.cures.has(action) ? "The rule" : "The rule and its impact")),
    cureNote(game, action),
    evidenceNote(game, action),
    game.rulings.has(action) && h("div", { class: "verdict ruled" }, bearingNote(game, action)),
    rulingNote(game, action),
    insertionsAfter(game, action),
    changeList(game.changedBy(action)),
    game.value("endgame") && !game.value("game-over") && h("p", {}, badge("royal", "All four Islands have a Royal")),
    viewer.tools(action),
  ];
}

function evidenceNote(game, action) {
  const cited = game.citations.get(action);
  if (!cited) return null;
  const others = [...game.citations].filter(([number, { revision }]) => revision === cited.revision && number !== action);
  const entry = (term, ...words) => [h("dt", {}, term), h("dd", {}, words)];
  const otherRow = ([number, { rolls }]) => h("li", {}, actionLink(number), ` ${game.steps[number].sentence}`, rolls.map((roll) => ` Roll #${roll}.`));
  return h("div", { class: "verdict evidence" },
    h("dl", {},
      entry("Wiki", linked(`revision ${cited.revision}`)),
      cited.rolls.length > 0 && entry("Dice Roller", cited.rolls.map((roll) => `roll #${roll}`).join(", ")),
      entry("Assumed", cited.assumed.join("; ") || "nothing")),
    others.length > 0 && h("details", { open: game.findings.has(action) && "" },
      h("summary", {}, `The same edit has ${counted(others.length, "other action")}`), h("ul", { class: "rolls" }, someOf(others, 10, otherRow))));
}

// From a ruling to the actions that it bears on.
function bearingNote(game, action) {
  const { targets, falls, restored } = game.rulings.get(action), late = game.late.get(action);
  const cured = [...game.cures].filter(([, ruling]) => ruling === action).map(([foul]) => foul);
  return [
    late && h("div", {}, "Entered late, as taken just after ", actionLink(late.after)),
    targets.length > 0 && h("div", {}, "It applies to ", actionLinks(targets)),
    falls.length > 0 && h("div", {}, `${counted(falls.length, "later action")} fell: `, actionLinks(falls)),
    restored.length > 0 && h("div", {}, "It brings back ", actionLinks(restored)),
    cured.length > 0 && h("div", {}, `It cured ${counted(cured.length, "foul")}: `, actionLinks(cured)),
    !(late || targets.length || falls.length) && h("div", {}, "It applied to no action."),
  ];
}

// And back, from an action to every ruling on it.
const rulingNote = (game, action, style = "verdict ruled") => game.undone.has(action) &&
  h("div", { class: style }, game.undone.get(action).text, " See ", actionLinks(game.rulingsOn.get(action)));

const cureNote = (game, action, style = "verdict cured") => game.cures.has(action) &&
  h("div", { class: style }, "A ruling has cured it. To close it: ", h("code", {}, `settle ${action}`),
    game.cures.get(action) && h("div", {}, "Cured by ", actionLink(game.cures.get(action))));

function insertionsAfter(game, action) {
  const inserted = [...game.late].filter(([, { place }]) => place.slice(0, -1).includes(action));
  return game.asPlayed(inserted.map(([action]) => ({ action }))).map(({ action }) =>
    h("p", { class: "verdict ruled" }, "Next, entered late as ", actionLink(action), ": ",
      h("code", {}, game.text(action)), " ", statusBadges(game, action)));
}
