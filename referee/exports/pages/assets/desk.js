// The referee's desk: write a line, read what it would do, and confirm exactly that.

const REPLAY_SECONDS = 120; // A ruling goes through the whole game.

const REMEDIES = {
  uphold: "Accept the foul after the fact. Nothing on the board changes.",
  settle: "Close the foul, as it was dealt with some other way. Nothing on the board changes.",
  revert: "Treat it as never taken, with everything that depended on it. A range, such as 50-53, works too.",
  amend: "Treat it as if this had been done instead. Change the words, and give any dice.",
  insert: "Add a forgotten action just after it, with its Meeple and its dice, such as Ann: move small 3 5",
  overturn: "Treat this ruling as never made.",
};

const lineField = (label, placeholder) =>
  h("input", { type: "text", "aria-label": label, placeholder, autocapitalize: "none", autocomplete: "off", spellcheck: "false", required: "" });

class Desk {
  // A fact's blame would take the sheet, and with it whatever was typed.
  result = h("div", { id: "preview", onclick: (event) => event.target.matches("[data-fact]") && event.stopPropagation() });
  shown = null; // The preview, and the line that it is of.

  constructor(title, fields, line) {
    const onsubmit = (event) => {
      event.preventDefault();
      this.preview(line());
    };
    this.form = h("form", { id: "desk", onsubmit, oninput: () => this.forget() }, fields, h("button", {}, "Preview"));
    inspector.open((this.draw = () => this.drawIfStale()));
    inspector.fill(title, this.form, this.result);
  }

  forget(...instead) {
    this.shown = this.asked = null;
    put(this.result, instead);
  }

  async preview(line) {
    this.forget(soft("Working it out…"));
    const asked = (this.asked = ask(`${API}/preview`, { key: seat.key, body: { line }, seconds: REPLAY_SECONDS }));
    const found = await asked.catch((error) => error);
    if (this.asked !== asked) return; // The line has changed since.
    if (found instanceof Error) return this.forget(h("p", { class: "verdict" }, prose(found.message)));
    this.shown = { line, ...found, stale: false };
    this.decision = h("div", { class: "decision" }, this.confirmation());
    put(this.result, h("div", {}, previewRows(found)), this.decision);
    byId("sheet").scrollTop = this.result.offsetTop - byId("sheet").offsetTop;
    this.drawIfStale();
  }

  confirmation() {
    const { line, action, force, impact, done } = this.shown, falls = impact?.falls.length;
    const confirm = async (event) => {
      shield(event);
      const receipt = await seat.take(line, { action, force });
      if (receipt && inspector.draw === this.draw) inspector.close();
    };
    const words = done.foul ? "Confirm, as a foul" : falls ? `Confirm, and let ${counted(falls, "later action")} fall` : force ? "Confirm, despite the warning" : "Confirm";
    return button({ class: "primary", onclick: confirm }, words);
  }

  // A new preview never takes the old one's place unasked, or it could be confirmed unread.
  drawIfStale() {
    const { shown } = this;
    // While it is being confirmed, it may be what moved the game on.
    if (!shown || shown.stale || seat.busy || shown.action >= viewer.game.last) return;
    shown.stale = true;
    this.result.firstChild.className = "stale";
    put(this.decision, h("p", {}, `The game has moved on since action ${shown.action}, so this preview no longer holds.`),
      button({ onclick: () => this.preview(shown.line) }, "Preview again"));
  }
}

function previewRows({ action, done, warnings, changes, impact, amendment }) {
  return [
    h("h3", {}, `As action ${done.action}:`),
    h("code", { class: "line" }, done.text),
    !impact && soft(done.sentence),
    warnings.length > 0 && h("div", { class: "verdict warning" }, warningLines(warnings)),
    done.foul && h("p", { class: "verdict" }, "This would be a foul: ", prose(done.foul)),
    impact?.targets.length > 0 && h("div", {}, "It would rule on ", actionLinks(impact.targets)),
    amendment && amendmentRows(amendment),
    impact ? impactRows(impact) : changes ? changesAt(action, changes) : soft("What it changes hangs on a roll, which is made when you confirm."),
  ];
}

function amendmentRows({ amendment, turn, clauses }) {
  const clause = ({ text, steps }) => h("li", {}, text, h("ul", {}, steps.map((step) => h("li", { class: "step" }, step))));
  const verb = ({ usage, phase, text, repealed, clauses }) => h("li", {},
    h("code", {}, usage), ` ${repealed ? "is repealed" : [phase && `Phase ${phase}`, text].filter(Boolean).join(", ")}`, h("ul", {}, clauses.map(clause)));
  return [h("h3", {}, `What ${amendment.name} would bring`), soft(amendment.text), h("ul", { class: "terms" }, turn.map(verb), clauses.map(clause))];
}

async function ruleOn(action, remedy) {
  const line = lineField("The ruling", "choose a ruling above"), why = h("input", { type: "text", "aria-label": "Why", placeholder: "why (optional)" });
  const choices = h("div", { class: "remedies" }, soft("Finding what can be done…")), help = soft();
  const desk = new Desk(
    `Rule on action ${action}`,
    [h("code", { class: "line" }, viewer.game.text(action)), choices, help, line, why],
    () => line.value + (why.value.trim() && ` -- ${why.value}`),
  );
  const choice = ([verb, start]) => button({
    "aria-pressed": "false",
    onclick({ currentTarget }) {
      for (const each of choices.children) each.setAttribute("aria-pressed", each === currentTarget);
      put(help, REMEDIES[verb]);
      line.value = start;
      desk.forget();
      if (start !== `${verb} ${action}`) line.focus(); // It is for the referee to finish.
    },
  }, verb);
  try {
    put(choices, Object.entries(await ask(`${API}/remedies?action=${action}`, { seconds: REPLAY_SECONDS })).map(choice));
    [...choices.children].find(({ textContent }) => textContent === remedy)?.click();
  } catch (error) {
    put(choices, h("p", { class: "verdict" }, prose(error.message)));
  }
}

function ruleOnTheActionShown() {
  if (viewer.game.last) ruleOn(Math.max(1, viewer.game.at));
  else say("warning", "The game has no action to rule on yet.");
}

function enterAnyLine() {
  const line = lineField("Any line", "any line of a transcript");
  new Desk("Enter a line", line, () => line.value);
  line.focus();
}

function enactAnAmendment() {
  const text = h("textarea", { rows: 5, "aria-label": "An amendment", placeholder: "name = …", spellcheck: "false", required: "" });
  const help = soft("Paste the whole of its .toml file. The server takes none by name.");
  // One copied from a post may bring its own fence.
  const fenced = (toml) => (toml.trim().startsWith("```") ? toml.trim() : ["```", toml, "```"].join("\n"));
  new Desk("Enact an amendment", [help, text], () => `enact\n${fenced(text.value)}`);
  text.focus();
}
