// The link to a game, `#wiki=API&page=TITLE&referee=TITLE&r=24`. It may come from a stranger.

const spaced = (title) => (title ?? "").replaceAll("_", " ").trim();

// The address as a URL, if it is one that the page may read.
function webAddress(text, kind) {
  const refuse = (why) => new Trouble({ kind, message: `The wiki's address ${why}, so nothing was read.` });
  let url;
  try {
    url = new URL(text);
  } catch {
    throw refuse("is not a web address");
  }
  if (!["http:", "https:"].includes(url.protocol)) throw refuse("doesn't start with https:// or http://");
  if (url.username || url.password) throw refuse("has a user name or a password in it");
  return url;
}

// Null if there is no link. A forum may have put its full stop after the revision.
function readLink(hash) {
  if (!hash) return null;
  const parts = new URLSearchParams(hash.slice(1)), page = spaced(parts.get("page"));
  if (!parts.get("wiki") || !page) throw new Trouble({ kind: "link", message: "This link doesn't name both a wiki and a page. It may have been cut short." });
  const url = webAddress(parts.get("wiki"), "link");
  if (!url.pathname.endsWith("/api.php") || url.search || url.hash) {
    throw new Trouble({ kind: "link", message: "The wiki's address in this link doesn't end with api.php, so nothing was read." });
  }
  return { wiki: url.origin + url.pathname, page, referee: spaced(parts.get("referee")), r: parts.get("r")?.match(/^\d+/)?.[0] };
}

// It stays readable, but has none of the marks at which a forum would end it.
function writeLink({ wiki, page, referee, r }) {
  const written = (text) => encodeURIComponent(text).replaceAll("%3A", ":").replaceAll("%2F", "/")
    .replace(/[!'()*]|\.$/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const parts = { wiki, page: page.replaceAll(" ", "_"), referee: referee?.replaceAll(" ", "_"), r };
  return `#${Object.entries(parts).filter(([, value]) => value).map(([name, value]) => `${name}=${written(value)}`).join("&")}`;
}

const isSameGame = (one, other) => ["wiki", "page", "referee"].every((part) => one[part] === other[part]);
const onWiki = (wiki, title, more) => new URL(`index.php?${new URLSearchParams({ title: title.replaceAll(" ", "_"), ...more })}`, wiki).href;
const exportPageOf = ({ wiki, page }) => onWiki(wiki, "Special:Export", { pages: page });
