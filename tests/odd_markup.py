"""Seeded wikitext with the slips and tricks of real editors, and what a browser shows of it."""

COLOURS = {"red": "255, 0, 0", "green": "0, 128, 0", "#00f": "0, 0, 255", "#ffa500": "255, 165, 0"}
INLINE = [
    "{}", "{}", "{}", "'''{}'''", "''{}", "<b>{}", "{}</b>", "{}</span>", "<s>{}</s> 9", "{} <s>8",
    "<del>{}</del>", '<span style="display:none">0</span>{}', "<span style='display: none'>{}",
    '<span style="visibility:hidden">{}</span>', "{}<sup>1</sup>", "{}<!-- 5 || 6 -->",
    '<span style="text-decoration:line-through">7</span>{}', "{}<br>x", "{}<br />", "{}&nbsp;&amp;",
    "[[User:Ann|{}]]", "[[Page {}]]", "[http://127.0.0.1/ {}]", "<nowiki>{} || ''x''</nowiki>",
    '<div style="background:green">{}</div>', '{} <span style="background:red">x</span>',
    "<center>{}</center>", "<small>{}", "<b><s>1</b>2</s>{}", "{} < 3", "<what>{}", "{}<pre>|-</pre>",
    '<div style="display:none">1<div>2</div>3</div>{}', "<span><s>1</span>2</s>{}", "<div>{}",
]  # fmt: skip
PAINTS = [
    "", "", "", "", 'style="background:{}"', "bgcolor={}", "style='background-color: {};'",
    'style="background:{}; background:{}"', 'style="background:{}" bgcolor="{}"',
    'style="background:{} !important; background-color:{}"', 'style="background:{};background:none"',
    'style="BACKGROUND: no-repeat {}"', 'style="/* background:{}; */ color:{}"', "style=background:{}",
    'style="background:{}" style="color:{}"', 'style="background:transparent"',
    'style="background:{}; background-color:"', 'title="background:{}"',
]  # fmt: skip
SHAPES = ["rowspan=2", 'colspan="2"', "ROWSPAN='3'", 'style="display:none"', *[""] * 16]
BETWEEN = [
    "", "Some text", "== Heading ==", "<s>struck", "<!-- {|\n| 1\n|} -->", "<pre>\n{|\n| 1\n|}\n</pre>",
    "* item", "<center>", "</div>", " a sample", '<span style="display:none">gone\n',
    '<div style="display:none">\n{|\n| 1\n|}\n</div>', "<nowiki>\n{|\n</nowiki>",
]  # fmt: skip

# Each table's rows of [text, background, rowspan, colspan], by the browser's computed styles.
SEEN = """() => {
  const style = e => getComputedStyle(e);
  const within = (e, last) => e === last ? [e] : [e, ...within(e.parentElement, last)];
  const paint = (e, table) => within(e, table).map(e => style(e).backgroundColor)
    .find(colour => colour !== "rgba(0, 0, 0, 0)") ?? null;
  const shown = e => e.checkVisibility({visibilityProperty: true});
  const cell = (td, table) => {
    const walk = document.createTreeWalker(td, NodeFilter.SHOW_TEXT), texts = [];
    while (walk.nextNode()) {
      const e = walk.currentNode.parentElement;
      const struck = within(e, td).some(e => style(e).textDecorationLine.includes("line-through"));
      if (e.closest("table") === table && shown(e) && !struck && !e.closest("sup, pre, h2"))
        texts.push(walk.currentNode);
    }
    const first = texts.find(text => text.data.trim())?.parentElement ?? td;
    const text = texts.map(text => text.data).join("").replace(/\\s/g, "");
    return [text, paint(first, table), td.rowSpan, td.colSpan];
  };
  return [...document.querySelectorAll("table")]
    .map(t => [...t.rows].map(tr => [...tr.cells].filter(shown).map(td => cell(td, t))))
    .map(rows => rows.filter(row => row.length)).filter(rows => rows.length);
}"""


def odd_page(rng):
    return "\n".join(f"{rng.choice(BETWEEN)}\n{_table(rng)}" for _ in range(3))


def _paint(rng):
    return rng.choice(PAINTS).format(*rng.sample(list(COLOURS), 2))


def _cell(rng):
    attributes = f"{_paint(rng)} {rng.choice(SHAPES)}".strip()
    return attributes, rng.choice(INLINE).format(rng.randrange(400))


def _table(rng, nested=False):
    rows = [[_cell(rng) for _ in range(rng.randint(1, 4))] for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.2:
        lines = [f"<table {_paint(rng)}>"]
        for row in rows:
            cells = (f"<td {a}>{text}{rng.choice(['</td>', ''])}" for a, text in row)
            lines.append(f"<tr {_paint(rng)}>{''.join(cells)}{rng.choice(['</tr>', ''])}")
        return "\n".join([*lines, "</table>"])
    lines = [f"{rng.choice(['', '', ' ', ':'])}{{| {_paint(rng)}"]
    for row in rows:
        mark = rng.choice("|||!")
        between = rng.choice([f"\n{mark} ", f"\n {mark} ", f" {mark * 2} ", " || "])
        cells = (f"{a} | {text}" if a else text for a, text in row)
        lines += [f"|{'-' * rng.randint(1, 3)} {_paint(rng)}", f"{mark} {between.join(cells)}"]
        inner = _table(rng, nested=True) if not nested and rng.random() < 0.1 else "more"
        lines += rng.choice([[], [], [], [""], ["<!-- note -->"], ["|-"], [inner], ["* item"]])
    return "\n".join([*lines, rng.choice(["|}", "|}", "|}", "|} after", "|-\n|}", "", "|-"])])
