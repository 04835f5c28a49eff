// A line for each Meeple, round by round, against the Gates.

const DASHES = [null, "7 3", "2 3", "9 3 2 3"];
const MOST_LAPS = 330; // One for each unit of the chart's width.

class RaceChart {
  constructor(game, go) {
    const [width, height, left, right, top, bottom] = [420, 250, 30, 58, 14, 24];
    const stride = Math.ceil(game.laps.length / MOST_LAPS);
    const drawn = game.laps.filter((_, place) => (game.laps.length - 1 - place) % stride === 0);
    const laps = (this.laps = drawn.map(([round, action, furthest]) => ({ round, action, furthest })));
    const furthest = laps.reduce((most, lap) => Math.max(most, ...lap.furthest), 0);
    const gates = game.islands.map(({ gate }) => gate);
    const ceiling = gates.find((gate) => gate >= furthest);
    const span = width - left - right, intervals = Math.max(1, laps.length - 1);
    const x = (this.x = (place) => left + (span * place) / intervals);
    const y = (square) => height - bottom - ((height - top - bottom) * square) / ceiling;

    let above = -Infinity;
    const line = ({ name, hue, place }, standing, all) => {
      const points = laps.flatMap((lap, i) => (lap.furthest[place] ? [`${x(i)},${y(lap.furthest[place])}`] : []));
      // Names that would collide stack, leaving room above the axis for those still to come.
      const lowest = Math.max(top, height - bottom - 11 * (all.length - 1 - standing));
      above = Math.max(above + 11, Math.min(lowest, y(laps.at(-1).furthest[place]) + 4));
      const short = [...name].length > 8 ? `${[...name].slice(0, 7).join("")}…` : name;
      return svg("g", { "--hue": hue }, svg("title", {}, name),
        svg("polyline", { points: points.join(" "), "stroke-dasharray": DASHES[place % DASHES.length] }),
        svg("text", { class: "name", x: x(laps.length - 1) + 5, y: above }, short));
    };
    const leaders = game.everyone.map((meeple, place) => ({ ...meeple, place })).filter(({ place }) => laps.at(-1).furthest[place])
      .sort((a, b) => laps.at(-1).furthest[b.place] - laps.at(-1).furthest[a.place]);
    const lines = leaders.map(line), every = Math.ceil(laps.length / 10);

    const jump = (event) => {
      const box = event.currentTarget.getBoundingClientRect();
      const place = Math.round(((((event.clientX - box.left) * width) / box.width - left) / span) * intervals);
      if (laps.length) go(laps[Math.max(0, Math.min(laps.length - 1, place))].action);
    };
    this.cursor = svg("line", { class: "cursor", y1: top, y2: height - bottom });
    put(byId("race"), svg(
      "svg", { viewBox: `0 0 ${width} ${Math.max(height, above + 4)}`, role: "img", "aria-label": "Each Meeple's furthest Token, by round", onclick: jump },
      [0, ...gates].filter((gate) => gate <= ceiling).map((gate) => [
        svg("line", { class: "gate", x1: left, x2: width - right, y1: y(gate), y2: y(gate) }),
        svg("text", { x: left - 5, y: y(gate) + 4, "text-anchor": "end" }, gate),
      ]),
      laps.map(({ round }, i) => i % every === 0 && svg("text", { x: x(i), y: height - 7, "text-anchor": "middle" }, round)),
      this.cursor, lines,
    ));
  }

  draw(game) {
    const x = this.x(Math.max(0, this.laps.findIndex(({ action }) => action >= game.at)));
    this.cursor.setAttribute("x1", x);
    this.cursor.setAttribute("x2", x);
  }
}
