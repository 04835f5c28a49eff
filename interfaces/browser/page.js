// Ties the page together: a game is opened by the link, the form, the demo or files.

const page = {
  link: null, // That of the game which is shown or on its way, if it is a wiki's.

  followAddress() {
    let link = null;
    try {
      link = readLink(location.hash);
    } catch (error) {
      this.showStart();
      return showTrouble(error);
    }
    if (!link) return this.showStart();
    if (frame.node && this.link && isSameGame(link, this.link)) {
      tabs.show("game");
      return frame.goTo(link.r);
    }
    this.openWiki(link);
  },

  showStart(link = null) {
    progress.cancel();
    hideTrouble();
    frame.remove();
    tabs.show("game");
    panels.latestText = null;
    document.title = "The referee · Isles of BoardGamia";
    this.arrange(link, null);
  },

  arrange(link, game) {
    this.link = link;
    put(byId("source"), link ? sourceOf(link) : referee.evidence[0]?.ask === "demo" ? "The demo, an invented game" : "From your files");
    const shown = { bar: link || game, again: link, tabs: game, desk: game, start: !game };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  },

  showGame(game, link, revision) {
    // A game with no link has a step in the history too, so that Back doesn't leave the site.
    if (!link && (location.hash || !frame.node)) history.pushState(null, "", location.pathname + location.search);
    byId("first-rolls").value = ""; // They must not go to the next game too.
    rightToLeft.learn(game.meeples);
    document.title = `${game.title} · Isles of BoardGamia`;
    this.arrange(link, game);
    panels.fill(game, link);
    frame.show(game.viewer, revision, (r) => link && this.followEdit({ ...link, r }));
  },

  setAddress(hash) {
    if (hash !== location.hash) history.pushState(null, "", hash || location.pathname + location.search);
  },

  followEdit(link) {
    if (writeLink(link) !== location.hash) history.replaceState(null, "", writeLink(link));
  },

  openWiki(link, rolls) {
    this.showStart(link);
    byId("address").value = onWiki(link.wiki, link.page);
    byId("referee-page").value = link.referee;
    byId("wiki-form").querySelector("details").open ||= link.referee !== "";
    const { wiki, page, referee: refereePage, r } = link;
    progress.run("python", async () => {
      this.showGame(await referee.open({ ask: "wiki", wiki, page, referee: refereePage, rolls }), link, r);
    }, { link, retry: () => this.openWiki(link, rolls) });
  },

  lookAgain() {
    const { link } = this;
    if (!frame.node) return this.openWiki(link);
    progress.run("fetching", async () => this.showGame(await referee.reopen(), link, frame.revision), { link, retry: () => this.lookAgain() });
  },

  openAddress() {
    const [address, refereePage] = ["address", "referee-page"].map((id) => byId(id).value.trim());
    if (!address) return showTrouble({ kind: "input", message: "Open your game's page on the wiki, copy its address, and paste it in the box." });
    progress.run("finding", async (cancelled) => {
      const link = await linkFrom(address, refereePage, cancelled);
      this.setAddress(writeLink(link));
      this.openWiki(link, firstRolls());
    }, { retry: () => this.openAddress() });
  },

  openDemo() {
    progress.run("python", async () => this.showGame(await referee.open({ ask: "demo" }), null));
  },

  // Rolls join the game that is shown, and any other file opens a game of its own.
  openFiles(chosen) {
    progress.run("python", async (cancelled) => {
      const files = await Promise.all(chosen.map(contentOf));
      cancelled.throwIfAborted();
      if (frame.node) return this.add({ ask: "files", files });
      this.showGame(await referee.open({ ask: "files", files, rolls: firstRolls(), opens: true }), null);
    }, { otherwise: "The page reads a wiki's export, the Dice Roller's table, a transcript or a jsonl log." });
  },

  async add(question) {
    const game = await referee.add(question);
    if (game.isAdded) {
      this.showGame(game, this.link, frame.revision);
      return put(byId("added"), "The rolls are added, and the verdicts now take account of them.");
    }
    referee.evidence = [question];
    panels.latestText = null;
    tabs.show("game");
    this.showGame(game, null);
  },
};

// A stranger's link may name any wiki, and any page of rulings.
function sourceOf({ wiki, page, referee }) {
  const { protocol, host, pathname } = new URL(wiki);
  return ["From ", outLink(onWiki(wiki, page), [`${protocol}//`, h("b", {}, host), pathname]),
    referee !== "" && [", with rulings from ", outLink(onWiki(wiki, referee), referee)]];
}

const firstRolls = () => (byId("first-rolls").value.trim() ? byId("first-rolls").value : undefined);

async function contentOf(file) {
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new Trouble({ kind: "input", message: `${file.name} can't be read. If it is a folder, choose the files in it.` });
  }
}

function acceptDrops(target) {
  const mark = (isOver) => document.body.classList.toggle("dragging", isOver);
  target.addEventListener("dragleave", () => mark(false));
  for (const type of ["dragover", "drop"]) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      mark(type === "dragover");
      if (type === "drop") page.openFiles([...event.dataTransfer.files]);
    });
  }
}

function listen() {
  const submits = {
    "wiki-form": () => page.openAddress(),
    "check-form": () => checkEdit(byId("wikitext").value, byId("editor").value.trim()),
    "ruling-form": () => tryRuling(byId("line").value),
    "rolls-form": () => progress.running ?? progress.run("judging", async () => {
      await page.add({ ask: "rolls", text: byId("rolls").value });
      byId("rolls").value = "";
    }),
  };
  const clicks = {
    demo: () => page.openDemo(),
    cancel: () => progress.cancel(),
    again: () => progress.running ?? page.lookAgain(),
    leave: () => {
      page.setAddress("");
      page.showStart();
    },
  };
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    submits[event.target.id]();
  });
  document.addEventListener("click", ({ target }) => ("pick" in target.dataset ? byId("files").click() : clicks[target.id]?.()));
  byId("files").addEventListener("change", ({ target }) => {
    if (target.files.length) page.openFiles([...target.files]);
    target.value = ""; // So that the same file can be chosen again.
  });
  // An answer is about the text as it was.
  byId("check-form").addEventListener("input", () => put(byId("checked")));
  byId("ruling-form").addEventListener("input", () => put(byId("ruled")));
  window.addEventListener("popstate", () => page.followAddress());
  acceptDrops(window);
}

if (isSupported) {
  rightToLeft.learn([]);
  referee.start();
  listen();
  page.followAddress();
}
