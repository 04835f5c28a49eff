"""An invented wiki that answers as api.php does, with no server."""

import json
from urllib.parse import parse_qsl, urlsplit

from boardgamia.api import Answer, StorageError

API = "https://wiki.example.org/api.php"


class InventedWiki:
    """Call it as `fetch`. `asked` are the queries so far, and `hidden` the revisions' ids."""

    def __init__(self):
        self.pages, self.asked, self.hidden = {}, [], set()
        self.saves, self.deletions, self.is_down = 0, 0, False

    def save(self, title, time, editor, text, id=None):
        self.saves = id or self.saves + 1
        _, edits = self.pages.setdefault(title, (len(self.pages) + 1, []))
        parent = edits[-1]["revid"] if edits else 0
        edit = {"revid": self.saves, "parentid": parent, "user": editor, "text": text}
        edits.append(edit | {"timestamp": f"{time:%Y-%m-%dT%H:%M:%SZ}"})

    def catch_up(self, kept, until=None):
        """The tracker gets a kept game's pages, each with the id that its export has."""
        have = len(self.pages.get("Tracker", (0, []))[1])
        for id, page in enumerate(kept.pages[have:until], have + 1):
            self.save("Tracker", *page, id=id)

    def hide(self, revision):
        self.hidden.add(revision)
        self.deletions += 1

    def __call__(self, address):
        assert address.startswith(f"{API}?")
        if self.is_down:
            raise StorageError(f"{API} can't be reached")
        self.asked.append(query := dict(parse_qsl(urlsplit(address).query)))
        named = (t for t, (id, _) in self.pages.items() if t == query.get("titles") or str(id) == query.get("pageids"))  # fmt: skip
        if not (title := next(named, None)):
            return Answer(200, b'{"query": {"pages": [{"missing": true}]}}')
        id, edits = self.pages[title]
        edits = edits if query["rvdir"] == "newer" else edits[::-1]
        first = int(query.get("rvcontinue") or query.get("rvstartid") or edits[0]["revid"])
        start = next((n for n, edit in enumerate(edits) if edit["revid"] == first), 0)
        end = start + int(query["rvlimit"])
        sent = [self._sent(edit, "content" in query["rvprop"]) for edit in edits[start:end]]
        reply = {"query": {"pages": [{"pageid": id, "title": title, "revisions": sent}]}}
        if "list" in query:
            reply["query"]["logevents"] = [{"logid": self.deletions}] * bool(self.deletions)
        if edits[end:]:
            reply["continue"] = {"rvcontinue": str(edits[end]["revid"]), "continue": "||"}
        return Answer(200, json.dumps(reply).encode())

    def _sent(self, edit, with_text):
        sent, hidden = dict(edit), edit["revid"] in self.hidden
        text = sent.pop("text")
        if not with_text:
            return sent | ({"sha1hidden": True} if hidden else {})
        return sent | {"slots": {"main": {"texthidden": True} if hidden else {"content": text}}}
