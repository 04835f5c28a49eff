// What is beside the viewer: Check my edit, rulings, the report, the repair and the notes.

const VERDICTS = {
  legal: ["good", "This edit is legal"],
  correction: ["good", "This edit is a correction"],
  undo: ["", "This edit undoes an earlier one"],
  foul: ["bad", "This edit would be a foul"],
  undecided: ["", "The referee can't decide this edit"],
  unchanged: ["", "This edit changes nothing in the game"],
  unreadable: ["", "The referee can't read this page"],
};

const listed = (tag, heading, items) => items.length > 0 && [h(tag, {}, heading), h("ul", {}, items.map((item) => h("li", {}, withCode(capitalised(item)))))];
const editOnWiki = (link, title, text) => link && title && outLink(onWiki(link.wiki, title, { action: "edit" }), text, { class: "button" });

const panels = {
  link: null,
  latestText: null, // The page as the wiki has it.

  // Someone who has begun an edit keeps it when rolls or new edits arrive.
  fill(game, link) {
    const isUntouched = this.latestText === null || byId("wikitext").value === this.latestText;
    if (isUntouched) {
      byId("wikitext").value = game.page ?? "";
      byId("editor").value = game.current ?? "";
      this.latestText = byId("wikitext").value;
    }
    this.link = link;
    const open = game.matters.toReversed().sort((one, other) => (other.kind === "foul") - (one.kind === "foul"));
    put(byId("meeples"), game.meeples.map((name) => h("option", { value: name })));
    for (const id of ["checked", "ruled", "added"]) put(byId(id));
    put(byId("matters"), open.length ? open.map(matterRow) : h("li", {}, "Nothing needs a ruling."));
    put(byId("report"), h("h2", {}, "The report"),
      soft("Wikitext to post: each open edit with its rule, and a Call for Judgment."), copyable("report", game.report, 18));
    put(byId("repair"), repairOf(game, link));
    fillNotes(game);
    const hasRepair = game.repair != null || game.byHand.length > 0;
    tabs.offer(["game", "notes", ...(game.isFollowed ? ["check", "rulings", "report"] : []), hasRepair && "repair"]);
  },
};

function matterRow({ message, closing }) {
  const offer = (line) => button({ onclick: () => tryRuling((byId("line").value = line)) }, h("code", {}, line));
  return h("li", {}, h("p", {}, withCode(message)), h("p", { class: "actions" }, closing.map(offer)));
}

function repairOf({ repair, byHand, title }, link) {
  return [
    h("h2", {}, "The repair"),
    repair != null && [
      soft("The latest page with the rulings carried out, and nothing else changed. Save it as the whole page, before anyone else edits it."),
      copyable("repair", repair, 16, editOnWiki(link, title, "Edit the page")),
    ],
    listed("h3", "Change these by hand", byHand),
  ];
}

function fillNotes({ warnings, notes, wiki, isKept, isFollowed, judged, head, transcript }) {
  const keeping = isKept ? "This browser keeps the game, so a later visit reads only new edits." : "This browser keeps nothing, so each visit reads the whole history.";
  put(byId("warning-count"), warnings.length > 0 && String(warnings.length));
  put(byId("remarks"), listed("h2", "Warnings", warnings), listed("h2", "Notes", notes),
    wiki && h("p", { id: "visit", class: "soft" }, `${counted(judged, "edit")} had to be judged this time. ${keeping}`));
  byId("rolls-form").hidden = !isFollowed;
  put(byId("head"), head);
  URL.revokeObjectURL(byId("download").href);
  byId("download").href = URL.createObjectURL(new Blob([transcript], { type: "text/plain" }));
}

// `words` turns the referee's answer into a tone and what to show.
function answer(place, question, words) {
  if (progress.running) return;
  put(place);
  progress.run("judging", async () => {
    const [tone, ...content] = words(await referee.ask(question));
    progress.end(); // First, since its strip takes room.
    put(place, content).className = `answer ${tone}`;
    place.focus({ preventScroll: true });
    place.scrollIntoView({ block: "nearest" });
  });
}

function checkEdit(text, editor) {
  answer(byId("checked"), { ask: "try", text, editor }, ({ verdict, message, play, problems }) => {
    const [tone, heading] = VERDICTS[verdict] ?? ["", `The verdict: ${verdict}`];
    return [problems.length && tone === "good" ? "" : tone, h("h3", {}, heading), h("p", {}, withCode(message)),
      listed("h3", "Its problems", problems), listed("h3", "Its play", play.map((line) => `\`${line}\``))];
  });
}

function tryRuling(text) {
  const { link } = panels;
  answer(byId("ruled"), { ask: "ruling", line: text }, ({ line, changes, closes, warnings }) => [
    "ruling",
    h("h3", {}, closes ? "This would close the matter" : "This would close nothing"),
    listed("h3", "The page would have to change", changes) || h("p", {}, "The page would stay as it is."),
    listed("h3", "Warnings", warnings),
    h("h3", {}, "If the vote passes"),
    soft("Add this line to ", link?.referee ? `“${link.referee}”` : "the referee's page", ", between ", h("code", {}, "<pre>"), " and ", h("code", {}, "</pre>"), ".",
      link && !link.referee && " This link names no such page: add one under Other game."),
    copyable("line", line, 2, editOnWiki(link, link?.referee, "Edit that page")),
  ]);
}
