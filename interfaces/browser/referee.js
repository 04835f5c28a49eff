// The worker in which Python judges. It answers one question at a time.

const WORKER = new URL("worker.js", document.currentScript.src);

const referee = {
  worker: null,
  waiting: null, // The question that is out: its id, and how to settle it.
  asked: 0,
  evidence: [], // The questions that opened the game, which a new worker must be asked again.
  hasGame: true,

  // A worker takes the page's content security policy only if it starts from a blob.
  start() {
    const source = `import ${JSON.stringify(WORKER)};`;
    this.worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = () => this.stop(new Trouble({ kind: "browser", message: "The referee could not be loaded or has stopped. Reload the page, or try a newer browser." }));
  },

  stop(reason) {
    this.worker?.terminate();
    this.waiting?.reject(reason);
    Object.assign(this, { worker: null, waiting: null, hasGame: false });
  },

  hear({ id, progress: step, error, result }) {
    const { waiting } = this;
    if (!waiting || (id ?? waiting.id) !== waiting.id) return;
    if (step) return progress.show(step);
    if (["browser", "internal"].includes(error?.kind)) return this.stop(new Trouble(error));
    this.waiting = null;
    if (error) waiting.reject(new Trouble(error));
    else waiting.resolve(result);
  },

  send(question) {
    if (!this.worker) this.start();
    return new Promise((resolve, reject) => {
      this.waiting = { id: ++this.asked, resolve, reject };
      this.worker.postMessage({ id: this.asked, ...question });
    });
  },

  async open(question) {
    const game = await this.send(question);
    Object.assign(this, { evidence: [question], hasGame: true });
    return game;
  },

  async add(question) {
    const game = await this.ask(question);
    this.evidence.push(question);
    return game;
  },

  // The rolls are given again too: without storage, they are lost when a worker is stopped.
  async reopen() {
    let game;
    for (const earlier of this.evidence) game = await this.send(earlier);
    this.hasGame = true;
    return game;
  },

  async ask(question) {
    if (!this.hasGame) await this.reopen();
    return this.send(question);
  },
};
