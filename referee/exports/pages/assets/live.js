// Keeps the viewer in step with the server, and sends a player's actions to it.

const live = {
  name: viewer.game.data.name,
  key: null, // Kept for this tab alone, and only ever sent in a header.
  tag: null,
  stale: false,
  refreshing: null,

  async ask(path, options = {}) {
    const reply = await fetch(path.startsWith("/") ? path : `/api/games/${this.name}/${path}`, options);
    const body = await reply.json();
    if (!reply.ok) throw Object.assign(new Error(body.detail), { status: reply.status });
    return { body, tag: reply.headers.get("ETag") };
  },

  say(text, refused = false) {
    put(byId("said"), prose(text)).className = classes({ refused });
  },

  // A burst of events makes one fetch, and one more if any came while it ran.
  refresh() {
    this.stale = true;
    this.refreshing ??= (async () => {
      try {
        while (this.stale) {
          this.stale = false;
          await this.catchUp();
        }
      } catch {
        setTimeout(() => this.refresh(), 3000);
      }
      this.refreshing = null;
    })();
    return this.refreshing;
  },

  async catchUp() {
    const { body } = await this.ask(`/games/${this.name}/timeline`), { game } = viewer;
    if (body.head !== game.data.head) {
      const following = game.at === game.last;
      viewer.load(body, following ? null : game.at);
      if (following && location.hash) history.replaceState(null, "", location.pathname);
    }
    if (!this.key) return;
    // The tag is read first, so that what is drawn under it is never older than it.
    const legal = await this.ask("legal"), options = byId("options");
    if (!this.key) return;
    let seat;
    try {
      seat = (await this.ask("seat", { headers: { Authorization: `Bearer ${this.key}` } })).body;
    } catch (error) {
      if (![401, 403].includes(error.status)) throw error;
      this.leave();
      return this.say(error.status === 401 ? "That key is unknown or revoked." : error.message, true);
    }
    if (legal.tag === this.tag || !this.key) return;
    if (options.ariaBusy !== "true") this.say("");
    this.tag = legal.tag;
    this.showSeat(true);
    keepingInput(options, () => drawSeat(seat, legal.body, (...asked) => this.act(...asked), () => this.leave()));
  },

  async act(line, force) {
    const options = byId("options");
    if (options.ariaBusy === "true") return;
    options.ariaBusy = "true";
    const request = {
      method: "POST",
      body: JSON.stringify({ line, force }),
      headers: {
        Authorization: `Bearer ${this.key}`,
        "Content-Type": "application/json",
        "If-Match": this.tag,
        "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-"),
      },
    };
    try {
      // With no status the reply was lost. The same request again can't roll twice.
      const send = () => this.ask("actions", request);
      const { body } = await send().catch((error) => (error.status ? Promise.reject(error) : send()));
      const [{ outcome, foul }] = body.actions;
      this.say(foul ? `Recorded as a foul: ${foul}` : outcome.join("; ") || "Done.", Boolean(foul));
      options.querySelectorAll("form").forEach((stale) => stale.reset());
      viewer.show(viewer.game.last);
    } catch (error) {
      this.say(error.status === 412 ? "The game moved on first, so nothing was done. Look, and try again." : error.message, true);
    }
    await this.refresh();
    options.ariaBusy = "false";
  },

  sit(key) {
    if (!/^[!-~]+$/.test(key)) return this.say("That is not a key.", true);
    sessionStorage.setItem(`key:${this.name}`, (this.key = key));
    this.refresh();
  },

  leave() {
    this.key = this.tag = null;
    sessionStorage.removeItem(`key:${this.name}`);
    put(byId("options"));
    this.showSeat(false);
    this.say("");
  },

  showSeat(seated) {
    byId("key").value = "";
    byId("sign-in").hidden = seated;
    byId("options").hidden = !seated;
  },

  listen() {
    const stream = new EventSource(`/api/games/${this.name}/stream?after=${viewer.game.data.events}`);
    const status = (text) => (put(byId("connection"), text).className = `badge ${text}`);
    stream.onopen = () => status("live");
    stream.onmessage = ({ data }) => JSON.parse(data).final && this.refresh();
    stream.onerror = () => {
      status("reconnecting");
      // A browser gives up on a refusal, such as too many streams; we don't.
      if (stream.readyState === EventSource.CLOSED) setTimeout(() => this.refresh().then(() => this.listen()), 5000);
    };
  },
};

viewer.fetchImpact = async (action) => (await live.ask(`impact?action=${action}`)).body;
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  live.sit(byId("key").value.trim());
});
if (sessionStorage.getItem(`key:${live.name}`)) live.sit(sessionStorage.getItem(`key:${live.name}`));
live.listen();
