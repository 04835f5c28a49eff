"""Some of a game's events, chosen by number, topic and Meeple."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from ..domain.errors import MalformedError, unknown
from ..domain.events.base import Event
from ..domain.events.taken import ActionTaken
from ..domain.notation.names import name_now
from ..projections.journal import performed
from ..projections.seats import RenamingsProjection
from .projecting import project
from .storage.log import Log
from .storage.records import TOPICS, Record


def select(
    log: Log, after: int, until: int | None, topics: Iterable[str], meeples: Collection[str]
) -> Iterator[Record]:
    """Naming no topic, or no Meeple, lets all through. Those left out are checked all the same."""
    if until is not None and until < 0:
        raise MalformedError(f"until is an event's number, unlike {until}")
    wanted = {version for topic in topics for version in _versions(topic)}
    records: Iterator[Record] = (link.record for link in log.links_after_event(after))
    if until is not None:
        records = islice(records, max(0, until - max(0, after)))
    if wanted:
        records = (record for record in records if record.data.topic in wanted)
    if meeples:
        renamings = project(log, RenamingsProjection())
        records = (r for r in records if name_now(_whose(r.data), r.action, renamings) in meeples)
    return records


def _versions(topic: str) -> list[str]:
    """`token.moved` stands for every version of that topic."""
    names = {known: known.rpartition(".")[0] for known in TOPICS}
    if found := [known for known, name in names.items() if topic in (known, name)]:
        return found
    raise MalformedError(unknown("topic", str(topic), dict.fromkeys(names.values())))


def _whose(event: Event) -> str:
    if isinstance(event, ActionTaken):
        return performed(event.action).actor or ""
    return getattr(event, "meeple", None) or ""
