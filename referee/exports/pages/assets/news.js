// Follows the game, by asking what came after the last event that this page has.

const news = {
  status: "connecting",
  interruption: new AbortController(),

  get live() {
    return this.status === "live";
  },

  // Returns only once the game is gone.
  async follow(afterEach) {
    for (;;) {
      const { signal } = (this.interruption = new AbortController());
      let rest = document.hidden ? 10 : 1.5;
      try {
        if (await this.listen(signal)) rest = 0.1;
        this.show("live");
        afterEach();
      } catch (error) {
        if ([404, 409].includes(error.status)) return this.giveUp(error);
        if (!signal.aborted) this.show("reconnecting");
      }
      await pause(rest, signal);
    }
  },

  // A browser's tabs share six connections, so only the one with the lock keeps its request open.
  async listen(signal) {
    const mayWait = this.live && !document.hidden && navigator.locks;
    // The server may have no room for another that waits, and a browser that blocks cookies gives no locks.
    const refused = (error) => error.status === 429 || error.name === "SecurityError";
    const waited = mayWait && await navigator.locks
      .request("news", { ifAvailable: true }, (lock) => lock && this.fetch(true, signal).then(() => true))
      .catch((error) => !refused(error) && Promise.reject(error));
    if (!waited) await this.fetch(false, signal);
    return waited;
  },

  async fetch(wait, signal) {
    const { game } = viewer, query = `event=${game.events}&head=${game.head}${wait ? "&wait=true" : ""}`;
    const added = await ask(`/games/${game.name}/news?${query}`, { signal, seconds: wait ? 15 : 10 });
    if (added.after === game.last) viewer.add(added); // Or there is none, or another request brought it.
  },

  show(status) {
    if (status !== this.status) put(byId("connection"), status).className = `badge ${status}`;
    this.status = status;
  },

  giveUp({ status }) {
    this.show("stopped");
    insist("refused", status === 404 ? "This game has been deleted." : "This game has been replaced by another of the same name. Reload the page.");
  },

  // After a sleep or a change of network, nothing that was heard before can be trusted.
  doubt() {
    if (this.status !== "stopped") this.show(navigator.onLine ? "connecting" : "reconnecting");
    this.interruption.abort();
  },
};

for (const change of ["online", "offline"]) window.addEventListener(change, () => news.doubt());
document.addEventListener("visibilitychange", () => news.doubt());
