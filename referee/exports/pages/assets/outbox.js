// Sends one action, and keeps it until its fate is known. Its Idempotency-Key makes every retry
// the same action, and its If-Match stops a late copy from landing in a game that has moved on.

const outbox = {
  slot: `pending:${viewer.game.name}`,
  pending: null,
  recovered: null, // The last action to be found after a doubt, whose result may not have been seen.
  interruption: new AbortController(),

  // Gives the receipt, if the action counted.
  async send(line, { key, action, force = false, seconds = 6 }) {
    const { recovered } = this;
    this.recovered = null;
    if (recovered?.line === line && (recovered.receipt.action === action || Date.now() - recovered.at < READING_SECONDS * 1000)) {
      return tell(recovered.receipt, "That has already counted, and this press did nothing. Press again to do it once more.");
    }
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.keep({ line, force, key, action, id, seconds });
    say("waiting", "Sending…");
    return this.deliver(false);
  },

  resume() {
    this.pending = JSON.parse(sessionStorage.getItem(this.slot));
    return this.deliver(true);
  },

  hurry() {
    this.interruption.abort();
  },

  async deliver(doubted) {
    const { pending } = this, { line, force, key, action, id, seconds } = pending;
    const request = { key, body: { line, force }, headers: { "If-Match": `"${action}"`, "Idempotency-Key": id } };
    for (let tries = 1; this.pending === pending; tries++) {
      const { signal } = (this.interruption = new AbortController());
      if (doubted) this.sayChecking(tries);
      try {
        const receipt = await ask(`${API}/actions`, { ...request, signal, seconds: seconds + Math.min(60, 6 * (tries - 1)) });
        this.keep(null);
        if (doubted) this.recovered = { line, receipt, at: Date.now() };
        tell(receipt, doubted && "Your move counted, once.");
        return receipt;
      } catch (error) {
        if (error instanceof Refusal) return this.refused(error, doubted);
        if (doubted) await pause(Math.min(5, tries / 2), signal);
        doubted = true;
      }
    }
  },

  refused({ status, message }, doubted) {
    this.keep(null);
    // A key is checked before anything else, so its refusal says nothing of an earlier try.
    if (doubted && [401, 403].includes(status)) return this.sayUnknown("Your key no longer works");
    if (status === 412) return insist("refused", "The game moved on first, so your move did not count. Look, and try again.");
    // A foul's second line lists what the Current Meeple may do, as their controls already have.
    (doubted ? insist : say)("refused", prose(status === 409 ? message.split("\n")[0] : message));
  },

  sayChecking(tries) {
    const stop = () => {
      this.keep(null);
      this.hurry();
      this.sayUnknown("You stopped checking");
    };
    say("waiting", h("p", {}, h("b", {}, "Checking whether your move counted…")),
      h("code", {}, this.pending.line.split("\n")[0]), " is being sent again. It can't count twice. ", tries > 2 && button({ class: "link", onclick: stop }, "Stop checking"));
  },

  // A ruling may come while the receipt is on its way, or while it is shown.
  sayIfOverruled() {
    const action = Number(byId("said").querySelector("[data-receipt]")?.dataset.receipt);
    if (!viewer.game.undone.has(action)) return;
    this.recovered = null;
    insist("warning", "Your move counted as ", actionLink(action), ", but a ruling has come since. ", viewer.game.undone.get(action).text);
  },

  sayUnknown(why) {
    insist("warning", `${why}, so it isn't known whether your move counted. Look at the latest actions before you try again.`);
  },

  keep(pending) {
    this.pending = pending;
    if (pending) sessionStorage.setItem(this.slot, JSON.stringify(pending));
    else sessionStorage.removeItem(this.slot);
  },
};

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

const warningLines = (warnings) => warnings.map((warning) => h("p", {}, h("b", {}, "Warning: "), prose(warning), "."));

window.addEventListener("online", () => outbox.hurry());
