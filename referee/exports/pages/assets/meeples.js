// Each Meeple's card, and the values that belong to nobody.

function drawMeeples(game, changed) {
  const tile = (facts, kind, target, ...content) =>
    button({ ...target, class: classes({ [kind]: true, changed: facts.some((f) => changed.has(f)) }) }, content);
  const hand = (label, fact, rank) => {
    const numbers = game.value(fact);
    const words = h("span", { class: "soft" }, numbers.length ? game.value(rank) : "empty");
    return tile([fact], "hand", { "data-fact": fact }, label, dice(numbers), words);
  };
  const token = (name, size) => {
    const id = `${name}.${size}`, facts = [`${id}.position`, `${id}.kittens`];
    const [at, kittens] = facts.map((fact) => game.value(fact));
    return tile(facts, "place", { "data-token": id }, `${size} `, h("b", {}, at), kittens > 0 && ` · ${counted(kittens, "Kitten")}`);
  };
  // Any other tracked value, once it exists. Sprint and the Hand have places of their own.
  const others = (of, owner, prefix = "") => game.columns
    .filter((value) => value.of === of && !["sprint", "hand"].includes(value.name))
    .map(({ name, label }) => [owner + name, prefix + label])
    .filter(([fact]) => game.value(fact) != null)
    .map(([fact, label]) => tile([fact], "value", { "data-fact": fact }, `${label} `, h("b", {}, spoken(game.value(fact)))));
  const card = ({ name, mark, hue }) => {
    const over = Boolean(game.value("game-over"));
    const place = over ? -1 : game.value("order").indexOf(name), idle = game.value(`${name}.idle`), sprint = `${name}.sprint`;
    const crowns = game.islands.filter(({ id }) => game.value(`royal.${id}`) === name);
    return h(
      "div", { class: classes({ meeple: true, idle }), "data-meeple": name },
      h("div", {},
        dot({ mark, hue }), h("b", {}, name),
        over && game.value("winners").includes(name) && badge("royal", "has won"),
        place === 0 && badge("live", "Current"), place > 0 && badge("waiting", place === 1 ? "next" : "waiting"), idle && badge("idle"),
        crowns.map(({ title }) => badge("royal", `♛ ${title}`)),
        game.value(`${name}.claimed`) && badge("claimed", "has claimed"),
        tile([sprint], "sprint", { "data-fact": sprint }, `Sprint ${game.value(sprint)}`)),
      h("div", {}, game.sizes.map((size) => token(name, size))),
      h("div", {}, hand("Hand", `${name}.hand`, `${name}.rank`),
        others("meeple", `${name}.`), game.sizes.map((size) => others("token", `${name}.${size}.`, `${size} `))),
    );
  };
  const royal = h("div", { class: "meeple" }, h("div", {}, h("b", {}, "The Royal Hand")), h("div", {}, hand(null, "royal-hand", "royal-rank")));
  const shared = others("game", "");
  put(byId("meeples"), game.present().map(card), royal,
    shared.length > 0 && h("div", { class: "meeple" }, h("div", {}, h("b", {}, "The game")), h("div", {}, shared)));
}
