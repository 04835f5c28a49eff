// Sends one action, and keeps it until its fate is known. Its Idempotency-Key makes every retry
// the same action, and its If-Match stops a late copy from landing in a game that has moved on.

const outbox = {
  kept: new Kept("localStorage", "request"), // It outlives the tab, so a request never holds the key.
  unsettled: [], // The requests whose fate is unknown.
  pending: null, // The one that is being sent.
  recovered: null, // The last action to be found after a doubt, whose result may not have been seen.
  interruption: new AbortController(),

  // Gives the receipt, if the action counted.
  async send(line, { action, force = false }) {
    const { recovered } = this, { role, holder } = seat.shown;
    this.recovered = null;
    if (recovered?.line === line && (recovered.receipt.action === action || Date.now() - recovered.at < READING_SECONDS * 1000)) {
      return tell(recovered.receipt, "That has already counted, and this press did nothing. Press again to do it once more.");
    }
    const request = { line, force, action, role, holder, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    this.unsettled.push(request);
    this.kept.set(request.id, request);
    say("waiting", "Sending…");
    return this.deliver(request, { doubted: false });
  },

  // Under anyone else's key, the same request would be a new action.
  get own() {
    const { role, holder, action: now } = seat.shown ?? {};
    const nameAt = (action) => (role === "meeple" ? viewer.game.nameAt(holder, action, now) : holder);
    return this.unsettled.filter((request) => request.role === role && request.holder === nameAt(request.action));
  },

  // Once the game is past a request, sending it again can't take it, and only finds out whether it counted.
  overtakenBy(action) {
    return this.own.find((request) => request.action < action);
  },

  // One that its sender stopped checking waits for the game to move on.
  dueAt(action) {
    return this.own.find(({ stoppedAt = -1 }) => stoppedAt < action);
  },

  hurry() {
    this.interruption.abort();
  },

  async deliver(request, { doubted = true, preface = "Your move counted, once." } = {}) {
    const { line, force, action, id } = (this.pending = request);
    const terms = { key: seat.key, body: { line, force }, headers: { "If-Match": `"${action}"`, "Idempotency-Key": id } };
    for (let tries = 1; this.pending === request; tries++) {
      const { signal } = (this.interruption = new AbortController());
      if (doubted) this.sayChecking(tries);
      try {
        // A ruling on a long game outlasts the first tries. A later one waits for it, and gets its receipt.
        const receipt = await ask(`${API}/actions`, { ...terms, signal, seconds: Math.min(60, 6 * tries) });
        this.forget(this.own.filter((rival) => rival.action === action).concat(request)); // Only one can follow that action.
        if (doubted) this.recovered = { line, receipt, at: Date.now() };
        tell(receipt, doubted && preface);
        return receipt;
      } catch (error) {
        if (error instanceof Refusal) return this.refused(request, error, doubted);
        if (doubted) await pause(Math.min(5, tries / 2), signal);
        doubted = true;
      }
    }
  },

  async refused(request, { status, message }, doubted) {
    this.forget([request]);
    // What moved the game on may be the holder's own earlier press.
    const earlier = status === 412 && this.overtakenBy(request.action + 1);
    if (earlier) return void (await this.deliver(earlier, { preface: "Your earlier move counted, once. The press after it did nothing." }));
    // A key is checked before anything else, so its refusal says nothing of an earlier try.
    if (doubted && [401, 403].includes(status)) return this.sayUnknown("Your key no longer works");
    if (status === 412) return insist("refused", "The game moved on first, so your move did not count. Look, and try again.");
    // A foul's second line lists what the Current Meeple may do, as their controls already have.
    (doubted ? insist : say)("refused", prose(status === 409 ? message.split("\n")[0] : message));
  },

  sayChecking(tries) {
    const request = this.pending;
    const stop = () => {
      this.kept.set(request.id, Object.assign(request, { stoppedAt: seat.latest }));
      this.pending = null;
      this.hurry();
      this.sayUnknown("You stopped checking");
    };
    say("waiting", h("p", {}, h("b", {}, "Checking whether your move counted…")),
      firstLine(request), " is being sent again. It can't count twice. ", tries > 2 && button({ class: "link", onclick: stop }, "Stop checking"));
  },

  // Takes up what an earlier page left.
  restore() {
    const [request] = (this.unsettled = this.kept.all());
    if (!request || seat.key) return;
    insist("warning", "It isn't known whether ", firstLine(request), ` counted. Enter ${request.holder}'s key to find out.`);
  },

  // A ruling may come while the receipt is on its way, or while it is shown.
  sayIfOverruled() {
    const { receipt, told } = byId("said").querySelector("[data-receipt]")?.dataset ?? {}, ruled = viewer.game.undone.get(Number(receipt));
    if (!ruled || ruled.text === told) return;
    this.recovered = null;
    const [tone, since] = ruled.status === "restored" ? ["done", ", and it stands. "] : ["warning", ", but a ruling has come since. "];
    insist(tone, h("span", { "data-receipt": receipt, "data-told": ruled.text }, "Your move counted as ", actionLink(receipt), since, ruled.text));
  },

  sayUnknown(why) {
    insist("warning", `${why}, so it isn't known whether your move counted. Look at the latest actions before you try again.`);
  },

  forget(requests) {
    for (const { id } of requests) this.kept.remove(id);
    this.unsettled = this.unsettled.filter((request) => !requests.includes(request));
    this.pending = null;
  },
};

const firstLine = ({ line }) => h("code", {}, line.split("\n")[0]);

function tell({ actions: [{ action, sentence, rolls, outcome, foul }], warnings }, preface) {
  const sentenceOf = (parts) => `${parts.join("; ").replace(/^(the|a|action|actions|it) /, (word) => word[0].toUpperCase() + word.slice(1))}.`;
  const results = outcome.length > 5 ? [...outcome.slice(0, 4), `and ${outcome.length - 4} more`] : outcome;
  (preface ? insist : say)(
    foul || warnings.length ? "warning" : "done",
    preface && h("p", {}, h("b", {}, preface)),
    h("p", { "data-receipt": action }, actionLink(action), " ", h("b", {}, rolls.length ? sentenceOf(rolls) : sentence), " ",
      results.length ? sentenceOf(results) : rolls.length > 0 && sentence),
    foul && h("p", {}, "Recorded as a foul: ", prose(foul)),
    warningLines(warnings),
  );
}

const warningLines = (warnings) => warnings.map((warning) => h("p", {}, h("b", {}, "Warning: "), prose(warning), warning.endsWith("?") ? "" : "."));

window.addEventListener("online", () => outbox.hurry());
