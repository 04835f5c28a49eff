// The four Islands. Squares are built once and restyled; Tokens are placed afresh each time.

const FITS_IN_A_SQUARE = 2;

class BoardView {
  constructor(game) {
    this.cells = new Map();
    this.islands = game.data.islands.map((plan) => this.build(plan));
    put(byId("islands"), this.islands.map((island) => island.node));
    put(
      byId("legend"),
      game.data.letters.map(([colour, letter]) =>
        h("span", {}, h("span", { class: "swatch", "data-colour": colour }, letter), colour)),
      h("span", {}, "Tokens: ", h("b", {}, "A"), "s is A's small; a gold number counts its Kittens."),
    );
  }

  build(plan) {
    const cell = (square) => {
      if (square === null) return h("div");
      this.cells.set(square, h("div", { class: "square", "data-square": square, "data-fact": `square.${square}` }));
      return this.cells.get(square);
    };
    const gate = h("button", { type: "button", "data-fact": `gate.${plan.id}` });
    const royal = h("button", { type: "button", "data-fact": `royal.${plan.id}` });
    const tray = h("div", { class: "tray" });
    const node = h(
      "section", { class: "island", "aria-label": plan.title },
      h("header", {}, h("h2", {}, plan.title), royal, gate),
      h("div", { class: "squares" }, plan.rows.flat().map(cell)),
      tray,
    );
    return { plan, node, gate, royal, tray };
  }

  draw(game, changed) {
    const tokens = this.tokensBySquare(game);
    const left = new Set(
      game.changedBy(game.at).filter(({ fact }) => fact.endsWith(".position")).map(({ from }) => from));
    const chips = (here, inFull) => here.map((token) => this.chip(token, changed, inFull));
    const trayRow = (label, here) => h("div", {}, h("b", {}, label), chips(here, true));

    for (const { plan, gate, royal, tray } of this.islands) {
      const crowds = [];
      for (const square of plan.rows.flat().filter(Boolean)) {
        const cell = this.cells.get(square), colour = game.value(`square.${square}`);
        const here = tokens.get(square) ?? [], crowded = here.length > FITS_IN_A_SQUARE;
        if (cell.dataset.colour !== colour) {
          Object.assign(cell.dataset, { colour, letter: game.letters.get(colour) ?? "" });
          cell.title = `Square ${square}: ${colour}`;
        }
        cell.classList.toggle("changed", changed.has(`square.${square}`));
        cell.classList.toggle("left", left.has(square));
        if (crowded) crowds.push(trayRow(`On ${square}`, here));
        if (here.length || cell.firstChild) {
          put(cell, crowded ? h("span", { class: "crowd", title: "Listed below" }, `×${here.length}`) : chips(here));
        }
      }
      put(tray, crowds);
      const state = game.value(`gate.${plan.id}`), holder = game.value(`royal.${plan.id}`);
      this.cells.get(plan.gate).dataset.gate = state;
      put(gate, `Gate ${state}`).className = classes({ changed: changed.has(gate.dataset.fact) });
      put(royal, holder === null ? "No Royal" : `♛ ${holder}`).className =
        classes({ crowned: holder !== null, changed: changed.has(royal.dataset.fact) });
    }
    put(byId("spirit"), tokens.has(0) && trayRow("On Spirit Island (0)", tokens.get(0)));
  }

  tokensBySquare(game) {
    const tokens = new Map();
    for (const meeple of game.present()) {
      for (const size of game.data.sizes) {
        const id = `${meeple.name}.${size}`, at = game.value(`${id}.position`);
        const token = { id, meeple, size, kittens: game.value(`${id}.kittens`), idle: game.value(`${meeple.name}.idle`) };
        tokens.set(at, [...(tokens.get(at) ?? []), token]);
      }
    }
    return tokens;
  }

  chip({ id, meeple, size, kittens, idle }, changed, inFull) {
    const title = `${meeple.name}'s ${size} Token, ${counted(kittens, "Kitten")}`;
    return h(
      "button",
      {
        type: "button", title, "aria-label": title, "data-token": id, "data-size": size, "--hue": meeple.hue,
        class: classes({ token: true, idle, changed: changed.has(`${id}.position`) || changed.has(`${id}.kittens`) }),
      },
      h("b", {}, inFull ? meeple.name : meeple.mark),
      inFull ? ` ${size}` : size[0],
      kittens > 0 && h("sup", {}, kittens),
    );
  }
}
