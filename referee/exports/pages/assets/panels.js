// The panels beside and below the board.

const CHANGES_SHOWN = 100;

function drawNow(game) {
  const { at } = game, order = game.value("order");
  const turn = order.length ? `${order[0]}'s Turn, Phase ${game.value("phase")}` : "nobody is Current";
  put(byId("where"), h("b", {}, `Action ${at}`), ` of ${game.last} · Round ${game.value("round")} · ${turn}`);
  if (at === 0) return put(byId("now"), h("h2", {}, "The empty game"), h("p", { class: "soft" }, "Nobody has joined."));

  const finding = game.findings.get(at), undone = game.undone.get(at), changes = game.changedBy(at);
  put(
    byId("now"),
    h("h2", {}, `Action ${at} `, statusBadges(game, at)),
    h("code", { class: "line" }, game.text(at)),
    game.amendments.has(at) && h("details", {}, h("summary", {}, "The amendment's text"), h("pre", {}, game.amendments.get(at))),
    finding && h("p", { class: "verdict" }, verdictOf(finding), " ", foulLink(at, "The rule and its impact")),
    lateNote(game, at, "verdict ruled"),
    undone && h("p", { class: "verdict ruled" }, undone.text),
    game.asPlayed(game.data.late.filter(([, { place }]) => place.slice(0, -1).includes(at)).map(([action]) => ({ action })))
      .map(({ action }) => h("p", { class: "verdict ruled" }, "Next, entered late as ", actionLink(action), ": ",
        h("code", {}, game.text(action)), " ", game.undone.has(action) && badge(game.undone.get(action).status))),
    h("ul", { class: "changes" }, changes.slice(0, CHANGES_SHOWN).map(changeRow),
      changes.length > CHANGES_SHOWN && h("li", {}, `and ${changes.length - CHANGES_SHOWN} more`)),
    game.value("endgame") && h("p", {}, badge("royal", "All four Islands have a Royal")),
  );
}

const verdictOf = (finding) => prose(finding.message.slice(finding.message.indexOf(": ") + 2));
const foulLink = (action, text) => h("button", { type: "button", class: "link", "data-foul": action }, text);

const lateNote = (game, action, style) => game.late.has(action) &&
  h("p", { class: style }, "Entered late, as taken just after ", actionLink(game.late.get(action).after), ".");

function statusBadges(game, action) {
  const finding = game.findings.get(action), undone = game.undone.get(action);
  return finding ? badge(finding.status, `${finding.status} foul`) : undone && badge(undone.status);
}

function drawMeeples(game, changed) {
  const button = (facts, kind, target, ...content) =>
    h("button", { type: "button", ...target, class: classes({ [kind]: true, changed: facts.some((f) => changed.has(f)) }) }, content);
  const hand = (fact, rank) => {
    const numbers = game.value(fact);
    const words = h("span", { class: "soft" }, numbers.length ? game.value(rank) : "Empty Hand");
    return button([fact], "hand", { "data-fact": fact }, dice(numbers), words);
  };
  const token = (name, size) => {
    const id = `${name}.${size}`, facts = [`${id}.position`, `${id}.kittens`];
    const [at, kittens] = facts.map((fact) => game.value(fact));
    return button(facts, "place", { "data-token": id }, `${size} `, h("b", {}, at), kittens > 0 && ` · ${counted(kittens, "Kitten")}`);
  };
  // Any other tracked value, once it exists. Sprint and the Hand have places of their own.
  const others = (of, owner, prefix = "") => game.data.values
    .filter((value) => value.of === of && !["sprint", "hand"].includes(value.name))
    .map(({ name, label }) => [owner + name, prefix + label])
    .filter(([fact]) => game.value(fact) != null)
    .map(([fact, label]) => button([fact], "value", { "data-fact": fact }, `${label} `, h("b", {}, spoken(game.value(fact)))));
  const card = ({ name, mark, hue }) => {
    const place = game.value("order").indexOf(name), idle = game.value(`${name}.idle`), sprint = `${name}.sprint`;
    const crowns = game.data.islands.filter(({ id }) => game.value(`royal.${id}`) === name);
    return h(
      "div", { class: classes({ meeple: true, idle }), "data-meeple": name },
      h("div", {},
        h("span", { class: "dot", "--hue": hue }, mark), h("b", {}, name),
        place === 0 && badge("live", "Current"), place > 0 && badge("waiting", place === 1 ? "next" : "waiting"), idle && badge("idle"),
        crowns.map(({ title }) => badge("royal", `♛ ${title}`)),
        game.value(`${name}.claimed`) && badge("claimed", "has claimed"),
        button([sprint], "sprint", { "data-fact": sprint }, `Sprint ${game.value(sprint)}`)),
      h("div", {}, game.data.sizes.map((size) => token(name, size))),
      h("div", {}, hand(`${name}.hand`, `${name}.rank`),
        others("meeple", `${name}.`), game.data.sizes.map((size) => others("token", `${name}.${size}.`, `${size} `))),
    );
  };
  const royal = h("div", { class: "meeple" }, h("div", {}, h("b", {}, "The Royal Hand")), h("div", {}, hand("royal-hand", "royal-rank")));
  const shared = others("game", "");
  put(byId("meeples"), game.present().map(card), royal,
    shared.length > 0 && h("div", { class: "meeple" }, h("div", {}, h("b", {}, "The game")), h("div", {}, shared)));
}

// These lists cover the whole game, so they are built once and only dimmed as the cursor moves.
function buildLists(game) {
  const { findings, reigns, head } = game.data;
  const open = findings.filter(({ status }) => status === "open").length;
  put(byId("tally"), `${counted(game.last, "action")} · ${counted(findings.length, "foul")} `, open > 0 && badge("open", `${open} open`));
  put(byId("head"), head);
  const none = (text) => h("li", { class: "soft" }, text);
  const foul = (finding) => h("li", { "data-action": finding.action },
    foulLink(finding.action, `Action ${finding.action}`), " ", badge(finding.status), h("p", {}, verdictOf(finding)));
  const reign = ({ action, meeple, hand, name, text, rolls }) => h("li", { "data-action": action },
    actionLink(action), " ", dice(hand), " ", name, " ", statusBadges(game, action),
    h("p", { class: "soft" },
      meeple === null ? h("code", {}, text) : `Claimed by ${meeple}`,
      rolls.map((roll, place) => [place ? ", " : ", built at ", actionLink(roll.action)])),
    lateNote(game, action, "soft"));
  put(byId("findings"), findings.length ? findings.map(foul) : none("Every action was legal."));
  put(byId("reigns"), reigns.length ? game.asPlayed(reigns).map(reign) : none("It has always been empty."));
  put(byId("facts"), game.data.facts.filter((fact) => !isDerived(fact)).map((value) => h("option", { value })));
}

function dimLater(game) {
  for (const row of document.querySelectorAll("#reigns [data-action], #inspector [data-action]")) {
    row.classList.toggle("later", Number(row.dataset.action) > game.at);
  }
}
