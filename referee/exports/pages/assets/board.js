// The four Islands. Squares are built once and restyled; Tokens are placed afresh each time.

const FITS_IN_A_SQUARE = 2;

class BoardView {
  constructor(game) {
    this.cells = new Map();
    this.islands = game.islands.map((plan) => this.build(plan));
    put(byId("islands"), this.islands.map((island) => island.node));
    put(
      byId("legend"),
      [...game.letters].map(([colour, letter]) =>
        h("span", {}, h("span", { class: "swatch", "data-colour": colour }, letter), colour)),
    );
  }

  build(plan) {
    const cell = (square) => {
      if (square === null) return h("div");
      // Elements, since generated content takes twice as long to restyle when a jump recolours the board.
      const letter = new Text(), standing = h("div", { class: "standing" });
      const node = h("div", { class: "square", "data-square": square, "data-fact": `square.${square}` },
        h("small", { class: "number" }, square), h("small", { class: "letter" }, letter), standing);
      this.cells.set(square, { node, letter, standing });
      return node;
    };
    const gate = button({ "data-fact": `gate.${plan.id}` });
    const royal = button({ "data-fact": `royal.${plan.id}` });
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
    const tokens = tokensBySquare(game);
    const left = new Set(
      game.changedBy(game.at).filter(({ fact }) => fact.endsWith(".position")).map(({ from }) => from));
    const chips = (here, inFull) => here.map((token) => chip(token, changed, inFull));
    const trayRow = (label, here) => h("div", {}, h("b", {}, label), chips(here, true));

    for (const { plan, gate, royal, tray } of this.islands) {
      const crowds = [];
      for (const square of plan.rows.flat().filter(Boolean)) {
        const { node: cell, letter, standing } = this.cells.get(square), colour = game.value(`square.${square}`);
        const here = tokens.get(square) ?? [], crowded = here.length > FITS_IN_A_SQUARE;
        if (cell.dataset.colour !== colour) {
          cell.dataset.colour = colour;
          letter.data = game.letters.get(colour) ?? "";
          cell.title = `Square ${square}: ${colour}`;
        }
        cell.classList.toggle("changed", changed.has(`square.${square}`));
        cell.classList.toggle("left", left.has(square));
        if (crowded) crowds.push(trayRow(`On ${square}`, here));
        if (here.length || standing.firstChild) put(standing, crowded ? crowd(here, changed) : chips(here));
      }
      put(tray, crowds);
      const state = game.value(`gate.${plan.id}`), holder = game.value(`royal.${plan.id}`);
      this.cells.get(plan.gate).node.dataset.gate = state;
      put(gate, `Gate ${state}`).className = classes({ changed: changed.has(gate.dataset.fact) });
      put(royal, holder === null ? "No Royal" : `♛ ${holder}`).className =
        classes({ crowned: holder !== null, changed: changed.has(royal.dataset.fact) });
    }
    put(byId("spirit"), tokens.has(0) && trayRow("On Spirit Island (0)", tokens.get(0)));
    put(
      byId("whose"),
      game.present().map((meeple) => h("span", {}, dot(meeple), " ", h("b", {}, meeple.name))),
      h("span", {}, game.sizes.map((size) => [h("b", {}, size[0]), `${size.slice(1)} · `]), h("sup", { class: "kittens" }, 2), " Kittens"),
    );
  }

  // What the action changed on the board, a Token before anything else.
  get changes() {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [...all(".square:has(.changed), #spirit .changed"), ...all(".square.changed, .island > header .changed")];
  }
}

function tokensBySquare(game) {
  const tokens = new Map();
  for (const meeple of game.present()) {
    for (const size of game.sizes) {
      const id = `${meeple.name}.${size}`, at = game.value(`${id}.position`);
      const token = { id, meeple, size, kittens: game.value(`${id}.kittens`), idle: game.value(`${meeple.name}.idle`) };
      tokens.set(at, [...(tokens.get(at) ?? []), token]);
    }
  }
  return tokens;
}

const hasChanged = ({ id }, changed) => changed.has(`${id}.position`) || changed.has(`${id}.kittens`);

function chip(token, changed, inFull) {
  const { id, meeple, size, kittens, idle } = token, title = `${meeple.name}'s ${size} Token, ${counted(kittens, "Kitten")}`;
  return button(
    {
      title, "aria-label": title, "data-token": id, "data-size": size, "--hue": meeple.hue,
      class: classes({ token: true, idle, changed: hasChanged(token, changed) }),
    },
    h("b", {}, inFull ? meeple.name : meeple.mark),
    inFull ? ` ${size}` : size[0],
    kittens > 0 && h("sup", { class: "kittens" }, kittens),
  );
}

const crowd = (here, changed) => h(
  "span", { class: classes({ crowd: true, changed: here.some((token) => hasChanged(token, changed)) }), title: "Listed below" },
  `×${here.length}`);

// Scrolls only if the dock or the window's edge hides them: to their whole Island, if that fits.
function bringIntoView(nodes) {
  if (!nodes.length) return;
  const room = byId("dock").getBoundingClientRect().top, margin = 6;
  const span = (some) => {
    const boxes = some.map((node) => node.getBoundingClientRect());
    return [Math.min(...boxes.map(({ top }) => top)) - margin, Math.max(...boxes.map(({ bottom }) => bottom)) + margin];
  };
  const fitting = (...choices) => choices.map(span).find(([top, bottom]) => bottom - top <= room) ?? span([nodes[0]]);
  const [top, bottom] = fitting(nodes);
  if (top >= 0 && bottom <= room) return;
  const [start, end] = fitting(nodes.map((node) => node.closest(".island") ?? node), nodes);
  scrollBy(0, (start + end - room) / 2);
}
