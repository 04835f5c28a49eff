"""A page's revisions from a live wiki's `api.php`."""

import math
from collections.abc import Callable, Iterator
from datetime import datetime
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException, HTTPResponse, IncompleteRead
from time import monotonic, sleep, time
from typing import Annotated
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

import msgspec
from msgspec import Struct, field

from ...domain.errors import MalformedError, NotFoundError, StorageError, quote
from .exhibits import Revision

MAX_REPLY_BYTES = 32 * 2**20
TIMEOUT_SECONDS = 30
MAX_WAIT_SECONDS = 60
MAX_TRIES = 5
USER_AGENT = "boardgamia (a board game's referee, reading one page's history)"
_USUAL_WAIT_SECONDS = 5
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "maxlag": "5",
    "prop": "revisions",
    "rvdir": "newer",
    "rvlimit": "50",
    "rvprop": "ids|timestamp|user|content",
    "rvslots": "main",
}
_LATER = "try again later, or give a file from the wiki's Special:Export page"
_LOG_IN = "log in with a browser, and give a file from the wiki's Special:Export page"
_FIND_API = "the wiki's Special:Version page gives the address of its api.php"


class _Slot(Struct):
    content: str | None = None


class _Revision(Struct):
    """A hidden user or text is absent. Before MediaWiki 1.32, `content` is in no slot."""

    revid: int
    timestamp: Annotated[datetime, msgspec.Meta(tz=True)]
    user: str | None = None
    content: str | None = None
    slots: dict[str, _Slot] = {}


class _Page(Struct):
    revisions: list[_Revision] = []


class _Query(Struct):
    pages: list[_Page] = []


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


def fetch(address: str, page: str | None, warn: Callable[[str], None]) -> Iterator[Revision]:
    """Oldest first, asking for each batch only when the last is used up."""
    api = _endpoint(address)
    if not page or "|" in page:  # To the API, a bar parts two titles.
        raise MalformedError("a wiki has many pages; give the title of the game's one with --page")
    index = api.removesuffix("api.php") + "index.php"
    onward: dict[str, str] = {}
    seen: set[int] = set()
    while True:
        reply = _ask_patiently(api, _QUERY | {"titles": page} | onward, warn)
        pages = reply.query.pages if reply.query else []
        batch = [sent for found in pages for sent in found.revisions if sent.revid not in seen]
        if not batch and not seen and not reply.onward:
            raise NotFoundError(
                f"{api} has no page {quote(page)}; give --page the title as the wiki spells it"
            )
        if not batch:
            raise StorageError(f"{api} stopped partway through the history; {_LATER}")
        for sent in batch:
            seen.add(sent.revid)
            text = sent.slots.get("main", sent).content
            diff = f"{index}?diff={sent.revid}"
            yield Revision(sent.revid, sent.timestamp, sent.user or None, text, diff)
        if not (onward := reply.onward):
            return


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


def _ask_patiently(api: str, query: dict[str, str], warn: Callable[[str], None]) -> _Reply:
    tries = 1
    while True:
        try:
            return _ask(api, query)
        except _BusyError as busy:
            if busy.seconds > MAX_WAIT_SECONDS:
                cause = f"is busy, and asks for a wait of more than {MAX_WAIT_SECONDS} seconds"
                raise StorageError(f"{api} {cause}; {_LATER}") from None
            if tries == MAX_TRIES:
                raise StorageError(f"{api} is still busy after {tries} tries; {_LATER}") from None
            warn(f"the wiki is busy; asking again in {busy.seconds:.0f} s")
            sleep(busy.seconds)
            tries += 1


def _ask(api: str, query: dict[str, str]) -> _Reply:
    request = Request(f"{api}?{urlencode(query)}", headers={"User-Agent": USER_AGENT})
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            body = _body(response, api)
    except HTTPError as error:
        with error:
            raise _refusal(error, api) from None
    except (OSError, HTTPException, ValueError) as error:
        raise StorageError(f"{api} {_failure(error)}; {_LATER}") from None
    try:
        reply = msgspec.json.decode(body, type=_Reply)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        reply = _Reply()
    if reply.error and reply.error.code in ("maxlag", "ratelimited"):
        raise _BusyError(response.headers.get("Retry-After", ""))
    if reply.error:
        advice = _LOG_IN if "denied" in reply.error.code else _LATER
        said = quote(reply.error.info or reply.error.code)
        raise StorageError(f"{api} refused, saying {said}; {advice}")
    if reply.query is None:
        raise StorageError(
            f"{api} did not answer as a wiki's API does; check the address, or {_LOG_IN}"
        )
    return reply


def _body(response: HTTPResponse, api: str) -> bytearray:
    """The socket's timeout restarts at every byte, so a trickle needs a deadline of its own."""
    body, deadline = bytearray(), monotonic() + TIMEOUT_SECONDS
    while chunk := response.read1(2**16):
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise StorageError(
                f"{api} sent more than {MAX_REPLY_BYTES // 2**20} MB at once, which is the limit; "
                "give a file from the wiki's Special:Export page"
            )
        if monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise IncompleteRead(b"", response.length)
    return body


def _refusal(error: HTTPError, api: str) -> Exception:
    retry_after = error.headers.get("Retry-After", "")
    if error.code == 429 or (error.code == 503 and retry_after):
        return _BusyError(retry_after)
    if error.code in (401, 403):
        return StorageError(f"{api} refused to be read (HTTP {error.code}); {_LOG_IN}")
    if error.code == 404:
        return StorageError(f"there is nothing at {api} (HTTP 404); {_FIND_API}")
    return StorageError(f"{api} is not working (HTTP {error.code}); {_LATER}")


def _failure(error: Exception) -> str:
    cause = getattr(error, "reason", error)
    if isinstance(cause, TimeoutError):
        return f"took more than {TIMEOUT_SECONDS} seconds to answer"
    if isinstance(cause, IncompleteRead):
        return "broke off its answer"
    return f"can't be reached ({getattr(cause, 'strerror', None) or quote(str(cause))})"
