// What went wrong, and a way on.

// `kind` is one of the worker's, or "link". `exportPage` is given while the wiki has no link yet.
class Trouble extends Error {
  constructor({ kind, message, exportPage }) {
    super(message);
    Object.assign(this, { kind, exportPage });
  }
}

function wayOn(kind, exportPage) {
  if (exportPage && ["unreachable", "refused"].includes(kind)) {
    return ["An export works instead. Open ", outLink(exportPage, "the wiki's Special:Export page"),
      ", untick “Include only the current revision”, save the file, and choose it here."];
  }
  return {
    link: "Ask for the link again, or give the wiki page's address below.",
    missing: "Open the page on the wiki, and copy its address from there. Capitals matter.",
    internal: "Reload the page to try again.",
  }[kind];
}

// `otherwise` is said when the kind of trouble has no way on of its own.
function showTrouble({ kind = "internal", message, exportPage }, { link, retry, otherwise } = {}) {
  const way = wayOn(kind, exportPage ?? (link && exportPageOf(link))) ?? otherwise, isOfTheWiki = ["unreachable", "refused"].includes(kind);
  put(byId("trouble"),
    h("div", {},
      h("p", { class: "cause" }, withCode(capitalised(message).replace(/[^.?!]$/, "$&."))),
      way && h("p", {}, way),
      isOfTheWiki && h("p", { class: "actions" }, button({ "data-pick": "" }, "Choose the export"), retry && button({ onclick: retry }, "Try again"))),
    button({ "aria-label": "Dismiss", onclick: hideTrouble }, "✕")).hidden = false;
  byId("trouble").focus();
}

function hideTrouble() {
  byId("trouble").hidden = true;
}
