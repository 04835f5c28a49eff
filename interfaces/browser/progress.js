// One piece of work at a time, with its progress, its Cancel button and its trouble.

const STAGES = {
  finding: "Looking for the wiki",
  python: "Loading the referee, which takes longest on a first visit",
  fetching: "Reading the wiki",
  judging: "Judging",
  writing: "Drawing the board",
};

const progress = {
  running: null, // Its AbortController.

  // `work` is given the signal that says it was cancelled. `context` is for `showTrouble`.
  async run(stage, work, context) {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    hideTrouble();
    this.show({ stage });
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) showTrouble(error, context);
    } finally {
      if (!signal.aborted) this.end();
    }
  },

  show({ stage, done, total }) {
    const bar = byId("progress").querySelector("progress");
    const count = stage === "python" || !done ? "" : total ? `: ${done.toLocaleString("en")} of ${counted(total, "edit")}` : `: ${counted(done, "edit")} so far`;
    put(byId("stage"), `${STAGES[stage]}${count}…`);
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    byId("progress").hidden = false;
    document.body.classList.add("working");
  },

  cancel() {
    this.running?.abort();
    if (referee.waiting) referee.stop();
    this.end();
  },

  end() {
    this.running = null;
    byId("progress").hidden = true;
    document.body.classList.remove("working");
  },
};
