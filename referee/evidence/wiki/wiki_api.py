"""A page's revisions from the answers of a wiki's `api.php`, however those are fetched."""

import math
from collections.abc import Callable, Iterator
from datetime import datetime
from email.utils import mktime_tz, parsedate_tz
from time import sleep, time
from typing import Annotated, NamedTuple
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec import Struct, field

from ....domain.errors import MalformedError, NotFoundError, StorageError, quote
from .revision import Revision, editor_named, only_a_redirect, redirect_in

MAX_WAIT_SECONDS = 60
MAX_TRIES = 5
_USUAL_WAIT_SECONDS = 5
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "maxlag": "5",
    "prop": "revisions",
    "rvdir": "newer",
    "rvlimit": "50",
    "rvprop": "ids|timestamp|user|comment|content",
    "rvslots": "main",
}
OUTLINE = 500  # Revisions in one answer, when it holds no text.
LATER = "try again later, or give a file from the wiki's Special:Export page"
_LOG_IN = "log in with a browser, and give a file from the wiki's Special:Export page"
_FIND_API = "the wiki's Special:Version page gives the address of its api.php"


class Answer(NamedTuple):
    """What a server said: its HTTP status, the body, and any `Retry-After` header."""

    status: int
    body: bytes
    retry_after: str = ""


Fetch = Callable[[str], Answer]
"""Given an address. It raises StorageError if the server can't be reached."""


class _Slot(Struct):
    content: str | None = None
    texthidden: bool = False


class _Revision(Struct):
    """A hidden user or text is absent. Before MediaWiki 1.32, `content` is in no slot."""

    revid: int
    timestamp: Annotated[datetime, msgspec.Meta(tz=True)]
    parentid: int = 0
    user: str | None = None
    comment: str = ""
    content: str | None = None
    texthidden: bool = False
    sha1hidden: bool = False
    slots: dict[str, _Slot] = {}


class _Page(Struct):
    pageid: int = 0
    title: str = ""
    revisions: list[_Revision] = []


class _LogEvent(Struct):
    logid: int = 0


class _Query(Struct):
    pages: list[_Page] = []
    logevents: list[_LogEvent] = []


class _Error(Struct):
    code: str
    info: str = ""


class _Reply(Struct):
    query: _Query | None = None
    error: _Error | None = None
    onward: dict[str, str] = field(name="continue", default_factory=dict)


class _BusyError(Exception):
    """The wiki asks us to come back, in seconds or at a date."""

    def __init__(self, retry_after: str) -> None:
        self.seconds: float = _USUAL_WAIT_SECONDS
        if retry_after.strip().isdecimal():
            self.seconds = float(retry_after)
        elif date := parsedate_tz(retry_after):
            self.seconds = max(0, math.ceil(mktime_tz(date) - time()))


class WikiPage:
    """One page of a wiki. `id` is 0 until the wiki has told it, and then outlasts any move.

    `deletion` numbers the latest entry of the wiki's deletion log that `outline` has seen for it.
    """

    def __init__(
        self,
        address: str,
        title: str | None,
        fetch: Fetch,
        warn: Callable[[str], None],
        id: int = 0,
    ) -> None:
        self.api, self.id = _endpoint(address), id
        if not title or "|" in title:  # To the API, a bar parts two titles.
            raise MalformedError(
                "a wiki has many pages; give the title of the game's one with --page"
            )
        self.title, self.deletion = title, 0
        self._fetch, self._warn = fetch, warn

    def revisions(self, after: int = 0) -> Iterator[Revision]:
        """Oldest first, fetched as they are needed. `after` is one that the wiki still has."""
        begun, moved_to = bool(after), None
        for sent in self._sent({"rvstartid": str(after)} if after else {}):
            text = sent.slots.get("main", sent).content
            if not begun and (target := redirect_in(text)):
                moved_to = target
            elif sent.revid != after:
                begun = True
                yield self._revision(sent, text)
        if moved_to and not begun:
            raise only_a_redirect(self.title, moved_to)

    def outline(self) -> Iterator[Revision]:
        """Newest first, each with an empty text unless the wiki hides it."""
        query = {"rvdir": "older", "rvlimit": str(OUTLINE)}
        query["rvprop"] = _QUERY["rvprop"].replace("content", "sha1")
        log = {"list": "logevents", "letype": "delete", "letitle": self.title, "lelimit": "1"}
        for sent in self._sent(query, log):
            hidden = sent.sha1hidden or sent.slots.get("main", sent).texthidden
            yield self._revision(sent, None if hidden else "")

    def _revision(self, sent: _Revision, text: str | None) -> Revision:
        diff = f"{self.api.removesuffix('api.php')}index.php?diff={sent.revid}"
        edit = (sent.revid, sent.timestamp, editor_named(sent.user), text, diff, sent.comment)
        return Revision(*edit, sent.parentid, self.title, self.id)

    def _sent(
        self, query: dict[str, str], at_first: dict[str, str] | None = None
    ) -> Iterator[_Revision]:
        onward = at_first or {}
        seen: set[int] = set()
        while True:
            page = {"pageids": str(self.id)} if self.id else {"titles": self.title}
            reply = self._ask(_QUERY | page | query | onward)
            assert reply.query
            found = reply.query.pages[0] if reply.query.pages else _Page()
            batch = [sent for sent in found.revisions if sent.revid not in seen]
            onward = {key: value for key, value in reply.onward.items() if key != "lecontinue"}
            goes_on = bool(onward.keys() - {"continue"})
            if not batch and not seen and not goes_on:
                raise NotFoundError(
                    f"{self.api} has no page {quote(self.title)}; "
                    "give its title as the wiki spells it"
                )
            if not batch:
                raise StorageError(f"{self.api} stopped partway through the history; {LATER}")
            self.id, self.title = found.pageid or self.id, found.title or self.title
            self.deletion = max([self.deletion, *(each.logid for each in reply.query.logevents)])
            seen.update(sent.revid for sent in batch)
            yield from batch
            if not goes_on:
                return

    def _ask(self, query: dict[str, str]) -> _Reply:
        """Ask again for as long as it is reasonable to wait for a busy wiki."""
        api, tries = self.api, 1
        while True:
            try:
                return _reply(self._fetch(f"{api}?{urlencode(query)}"), api)
            except _BusyError as busy:
                seconds = busy.seconds
            if seconds > MAX_WAIT_SECONDS:
                cause = f"is busy, and asks for a wait of more than {MAX_WAIT_SECONDS} seconds"
                raise StorageError(f"{api} {cause}; {LATER}")
            if tries == MAX_TRIES:
                raise StorageError(f"{api} is still busy after {tries} tries; {LATER}")
            self._warn(f"the wiki is busy; asking again in {seconds:.0f} s")
            sleep(seconds)
            tries += 1


def _endpoint(address: str) -> str:
    if "@" in address.split("/")[2]:  # It would end up in every link to a diff.
        raise MalformedError(f"the wiki's address can't hold a name or password; {_LOG_IN}")
    try:
        parts = urlsplit(address.strip())
        if parts.hostname and parts.port != 0 and parts.path.endswith("/api.php"):
            return parts._replace(query="", fragment="").geturl()
    except ValueError:
        pass
    raise MalformedError(f"{quote(address)} is not the address of an api.php; {_FIND_API}")


def _reply(answer: Answer, api: str) -> _Reply:
    if answer.status != 200:
        raise _refusal(answer, api)
    try:
        reply = msgspec.json.decode(answer.body, type=_Reply)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        reply = _Reply()
    if reply.error and reply.error.code in ("maxlag", "ratelimited"):
        raise _BusyError(answer.retry_after)
    if reply.error and reply.error.code in ("nosuchrevid", "badid_rvstartid", "badid_startid"):
        raise NotFoundError(f"{api} no longer has a revision that it had; run this again")
    if reply.error:
        advice = _LOG_IN if "denied" in reply.error.code else LATER
        said = quote(reply.error.info or reply.error.code)
        raise StorageError(f"{api} refused, saying {said}; {advice}")
    if reply.query is None:
        raise StorageError(
            f"{api} did not answer as a wiki's API does; check the address, or {_LOG_IN}"
        )
    return reply


def _refusal(answer: Answer, api: str) -> Exception:
    if answer.status == 429 or (answer.status == 503 and answer.retry_after):
        return _BusyError(answer.retry_after)
    if answer.status in (401, 403):
        return StorageError(f"{api} refused to be read (HTTP {answer.status}); {_LOG_IN}")
    if answer.status == 404:
        return StorageError(f"there is nothing at {api} (HTTP 404); {_FIND_API}")
    return StorageError(f"{api} is not working (HTTP {answer.status}); {LATER}")
