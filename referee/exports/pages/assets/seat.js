// Whoever has entered a key: where they stand, and what they may do.

const SEAT_SECONDS = 5; // Time alone makes some actions legal, so the server is asked again this often.

const seat = {
  kept: new Kept("sessionStorage", "key"),
  key: null, // Kept for this tab alone, and only ever sent in a header.
  shown: null,
  controls: [], // As drawn, with those that are spent.
  pressed: null,
  asked: {}, // When the server was last asked, and at which action.

  get busy() {
    return byId("options").ariaBusy === "true";
  },

  // The page hears of an action with the controls or with the news, whichever comes first.
  get latest() {
    return Math.max(viewer.game.last, this.shown?.action ?? 0);
  },

  sit(key) {
    if (!/^[!-~]+$/.test(key)) return say("refused", "That is not a key.");
    this.kept.set("seat", (this.key = key));
    hush();
    this.refresh().catch((error) => outbox.pending || say("warning", error.message));
  },

  leave() {
    if (!this.busy) hush();
    this.vacate();
  },

  vacate() {
    this.kept.remove("seat");
    this.key = null;
    if (byId("desk")) inspector.close();
    this.show(null);
  },

  // A deleted game takes its keys with it.
  close() {
    outbox.forget(outbox.unsettled);
    outbox.hurry();
    this.vacate();
    byId("seat").hidden = true;
  },

  // Until it succeeds, controls that are behind the game are dimmed, and say so.
  refreshIfDue() {
    const { at, action, answered } = this.asked, { last } = viewer.game;
    const behind = !(this.shown?.action >= last), old = Date.now() - at > SEAT_SECONDS * 1000;
    byId("options").classList.toggle("behind", behind && action === last);
    if (news.live && !document.hidden && ((behind && action !== last) || (old && answered))) this.refresh().catch(() => {});
  },

  async refresh() {
    if (!this.key) return;
    const { key } = this, asked = (this.asked = { at: Date.now(), action: viewer.game.last });
    try {
      const found = await ask(`${API}/seat`, { key });
      if (this.key === key && (this.asked === asked || !(this.shown?.action >= found.action))) this.show(found);
    } catch (error) {
      if (![401, 403].includes(error.status)) throw error;
      if (this.key !== key) return; // They have left already, and been told why.
      if (!outbox.pending) this.leave();
      if (!this.busy) say("refused", prose(error.message)); // Or the action's own answer says more.
    } finally {
      asked.answered = true;
    }
  },

  show(found) {
    if (JSON.stringify(found) === JSON.stringify(this.shown)) return;
    const newRole = found?.role !== this.shown?.role;
    // A new Turn starts a new list, unless a press that is still under the finger began it.
    const sameList = found && (String(found.turn) === String(this.shown?.turn) || (this.pressed && !this.pressed.ends_turn));
    this.controls = inTheirPlaces(sameList ? this.controls : [], found?.controls ?? []);
    this.shown = found;
    byId("options").classList.remove("behind");
    byId("key").value = "";
    byId("sign-in").hidden = Boolean(found);
    byId("options").hidden = !found;
    keepingInput(byId("options"), () => put(byId("options"), found && this.rows(found)));
    if (newRole) viewer.show(viewer.game.at);
    this.nameThoseBelow();
    this.check(outbox.dueAt(this.latest));
  },

  get formsBelow() {
    const floor = byId("dock").getBoundingClientRect().top;
    return [...document.querySelectorAll("#options .choices [data-control]")].filter((form) => form.firstChild.getBoundingClientRect().bottom > floor + 1);
  },

  // `end` is always in view, and would otherwise look like all that is left.
  nameThoseBelow() {
    const labels = this.formsBelow.map(({ dataset }) => dataset.control);
    put(byId("more-controls"), labels.length > 0 && `↓ Below: ${labels.join(", ")}`);
  },

  rows({ holder, role, advice, sprint, hand, values, action }) {
    const referee = role === "referee";
    const act = async (line, control) => {
      if (!this.busy && viewer.game.at < viewer.game.last) return returnToThePresent();
      if (!this.busy) this.pressed = control;
      if (!(await this.take(line, { action }))) return;
      document.forms.namedItem(controlName(control))?.reset();
      if (control.ends_turn && byId("seat").getBoundingClientRect().top < 0) byId("seat").scrollIntoView(); // The card has shrunk.
    };
    const forms = (last) => this.controls.filter(({ ends_turn = false }) => ends_turn === last).map((each) => controlForm(each, act));
    return [
      h("header", {}, h("h2", {}, referee ? `${holder}, referee` : holder), button({ class: "link", id: "leave", onclick: () => this.leave() }, "Leave"), forms(true)),
      h("p", { class: "advice" }, prose(advice)),
      !referee && h("p", { class: "holding" }, "Sprint ", h("b", {}, sprint), " · Hand ", hand.length ? dice(hand) : "empty"),
      values.length > 0 && h("p", { class: "values" }, values.map(([label, value], place) => [place > 0 && " · ", `${label} `, h("b", {}, spoken(value))])),
      referee && h("div", { class: "remedies" },
        button({ onclick: ruleOnTheActionShown }, "Rule on this action…"),
        button({ onclick: enterAnyLine }, "Enter a line…"), button({ onclick: enactAnAmendment }, "Enact an amendment…")),
      h("div", { class: "choices" }, forms(false)),
    ];
  },

  // Among the terms, `action` is the count of actions that the holder saw when they chose.
  async take(line, terms) {
    this.check(outbox.overtakenBy(this.latest));
    if (this.busy) return outbox.hurry();
    return this.whileBusy(outbox.send(line, terms));
  },

  check(request) {
    if (request && !this.busy) this.whileBusy(outbox.deliver(request));
  },

  async whileBusy(sending) {
    byId("options").ariaBusy = "true";
    const receipt = await sending;
    // If these fail, the page's next look at the news makes up for it.
    await Promise.allSettled([news.fetch(false), this.refresh()]);
    byId("options").ariaBusy = "false";
    if (receipt) viewer.showThePresent();
    else inspector.draw?.(); // An open preview has let the news pass meanwhile.
    outbox.sayIfOverruled();
    this.pressed = null;
    return receipt;
  },
};

function returnToThePresent() {
  viewer.showThePresent();
  say("warning", "You were looking at the past, so nothing was done. This is the game now: press again to play.");
}
