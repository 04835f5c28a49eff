"""A wiki's answers, gathered over several tries at one run.

A browser can leave out credentials and refuse redirects only in a fetch that it doesn't wait for.
So a run stops at the first address that has no answer yet, and starts again once it has one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from msgspec import DecodeError, Raw, Struct, field, json

from ...api import Answer


class UnansweredError(Exception):
    def __init__(self, address: str) -> None:
        self.address = address


class _Page(Struct):
    revisions: list[Raw] = []


class _Query(Struct):
    pages: list[_Page] = []


class _Reply(Struct):
    query: _Query
    onward: dict[str, str] = field(name="continue", default_factory=dict)


class Answers:
    """`revisions` counts those whose text has come."""

    def __init__(self) -> None:
        self.revisions = 0
        self._answers: defaultdict[str, list[Answer]] = defaultdict(list)

    def add(self, address: str, answer: Answer) -> str | None:
        """Returns the address that is sure to be wanted next, to save starting again for it."""
        self._answers[address].append(answer)
        api, _, asked = address.partition("?")
        query = dict(parse_qsl(asked))
        if "pageids" in query and "content" in query.get("rvprop", ""):
            with suppress(DecodeError, UnicodeDecodeError, RecursionError):
                reply = json.decode(answer.body, type=_Reply)
                self.revisions += sum(len(page.revisions) for page in reply.query.pages)
                following = f"{api}?{urlencode(query | reply.onward)}"
                return following if reply.onward and following not in self._answers else None
        return None

    def replay(self) -> Callable[[str], Answer]:
        """A `fetch` for one try. An address is asked twice only when the wiki was busy."""
        asked: Counter[str] = Counter()

        def fetch(address: str) -> Answer:
            answers, place = self._answers.get(address, []), asked[address]
            if place == len(answers):
                raise UnansweredError(address)
            asked[address] += 1
            answer = answers[place]
            answers[place] = Answer(answer.status, answer.body, "0")  # No later try waits again.
            return answer

        return fetch
