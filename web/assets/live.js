// Keeps the viewer in step with the server, and sends a player's actions to it.

const live = {
  name: viewer.game.data.name,
  key: null, // Kept for this tab alone, and only ever sent in a header.
  seat: null,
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
    put(byId("said"), text).className = classes({ refused });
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
    if (!this.seat) return;
    const legal = await this.ask("legal");
    if (legal.tag === this.tag || !this.seat) return;
    const hadFocus = byId("options").contains(document.activeElement);
    this.tag = legal.tag;
    drawSeat(this.seat, legal.body, (line, force) => this.act(line, force), () => this.leave());
    if (hadFocus) byId("options").querySelector("form button")?.focus({ preventScroll: true });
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
      this.say(body.actions[0].outcome.join("; ") || "Done.");
      viewer.show(viewer.game.last);
    } catch (error) {
      this.say(error.status === 412 ? "The game moved on first, so nothing was done. Look, and try again." : error.message, true);
    }
    await this.refresh();
    options.ariaBusy = "false";
  },

  async sit(key) {
    try {
      this.seat = (await this.ask("seat", { headers: { Authorization: `Bearer ${key}` } })).body;
    } catch (error) {
      this.leave();
      return this.say(error.status === 401 ? "That key is unknown or revoked." : error.message, true);
    }
    sessionStorage.setItem(`key:${this.name}`, (this.key = key));
    this.showSeat();
    await this.refresh();
  },

  leave() {
    this.key = this.seat = this.tag = null;
    sessionStorage.removeItem(`key:${this.name}`);
    this.showSeat();
  },

  showSeat() {
    byId("key").value = "";
    byId("sign-in").hidden = this.seat !== null;
    put(byId("options")).hidden = this.seat === null;
    this.say("");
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
