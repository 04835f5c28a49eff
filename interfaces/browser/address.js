// From a wiki page's address, as a person copies it, to the parts of a link.

const PROBE_SECONDS = 20;
const SCRIPT_FOLDERS = ["/w", "", "/wiki", "/mediawiki"]; // Where wikis with short addresses keep api.php.

// What an address says by itself. `apis` are where its api.php may be, likeliest first, and all on its own origin.
function readAddress(text) {
  const url = webAddress(/^[a-z][a-z0-9+-]*:(?!\d)/i.test(text) ? text : `https://${text}`, "input"), query = url.searchParams;
  const script = url.pathname.match(/^(.*?)\/(?:index|api)\.php(?:\/(.*))?$/);
  const [, root, path] = script ?? url.pathname.match(/^(.*?)\/(?:wiki|w)\/(.*)$/) ?? ["", "", url.pathname.slice(1)];
  const named = spaced(query.get("title") ?? query.get("titles") ?? decoded(path ?? "")).replace(/^Special:(History|EditPage|Export)\//i, "");
  const special = named.match(/^Special:(?:(?:Mobile)?Diff|Perma(?:nent)?Link)\/(?:\d+(?:\/|\.\.\.))?(\d+)/i);
  const numbers = [special?.[1], query.get("diff"), query.get("oldid")].filter((id) => /^[1-9]\d*$/.test(id));
  return {
    apis: (script ? [""] : SCRIPT_FOLDERS).map((folder) => `${url.origin}${root}${folder}/api.php`),
    page: special ? "" : named,
    revision: numbers[0],
    isOfNextEdit: query.get("diff") === "next",
    pageId: query.get("curid"),
    exportPage: script ? `${url.origin}${root}/index.php?title=Special:Export` : `${url.origin}${url.pathname.slice(0, -path.length || undefined)}Special:Export`,
  };
}

function decoded(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // A title may hold a bare per cent sign.
  }
}

// What api.php says to the query, or null if it isn't there.
async function probe(api, query, cancelled) {
  const address = `${api}?${new URLSearchParams({ action: "query", format: "json", formatversion: 2, origin: "*", ...query })}`;
  const limit = new AbortController(), stop = () => limit.abort();
  setTimeout(stop, PROBE_SECONDS * 1000);
  cancelled.addEventListener("abort", stop);
  try {
    const reply = await (await fetch(address, { credentials: "omit", redirect: "error", signal: limit.signal })).json();
    return reply.query || reply.error?.code ? reply : null;
  } catch {
    cancelled.throwIfAborted();
    return null;
  }
}

// Asks the wiki only for what the address leaves out: where api.php is, or which page and edit a diff is of.
async function linkFrom(address, refereePage, cancelled) {
  const { apis, page, revision, isOfNextEdit, pageId, exportPage } = readAddress(address);
  if (!page && !revision && !pageId) throw new Trouble({ kind: "missing", message: "That address names no page of the wiki." });
  const link = { page, referee: refereeTitle(refereePage, apis[0]), r: isOfNextEdit ? undefined : revision };
  if (page && apis.length === 1 && !isOfNextEdit) return { ...link, wiki: apis[0] };
  for (const wiki of apis) {
    const reply = await probe(wiki, page ? { meta: "siteinfo" } : revision ? { revids: revision } : { pageids: pageId }, cancelled);
    if (!reply) continue;
    link.page ||= reply.query?.pages?.[0]?.title;
    if (link.page && isOfNextEdit) link.r = await editAfter(revision, wiki, link.page, cancelled);
    if (link.page) return { ...link, wiki };
    throw new Trouble({ kind: "missing", message: "The wiki doesn't say which page that address is of." });
  }
  const message = `No wiki answered at ${new URL(apis[0]).origin}. It may be down, or may not let other sites read it. If it is up, try the address of the page's History tab.`;
  throw new Trouble({ kind: "unreachable", message, exportPage });
}

async function editAfter(revision, api, page, cancelled) {
  const reply = await probe(api, { titles: page, prop: "revisions", rvprop: "ids", rvstartid: revision, rvdir: "newer", rvlimit: 2 }, cancelled);
  return reply?.query?.pages?.[0]?.revisions?.[1]?.revid?.toString();
}

function refereeTitle(text, api) {
  if (!/^https?:\/\//i.test(text)) return spaced(text);
  const { apis, page } = readAddress(text);
  if (page && new URL(apis[0]).origin === new URL(api).origin) return page;
  throw new Trouble({ kind: "input", message: "The referee's page must be a page of the same wiki. Give its title." });
}
