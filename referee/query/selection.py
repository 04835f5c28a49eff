"""Some of a game's events, chosen by number, topic and Meeple."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ...domain.errors import MalformedError, unknown
from ...domain.events.base import Event
from ...domain.events.taken import ActionTaken
from ...domain.transcript import vocabulary
from ...projections.changes import Blame, BlameProjection, facts_meant
from ...projections.journal import performed
from ...projections.names import RenamingsProjection
from ..storage.log import Log
from ..storage.records import TOPICS, Record
from .projecting import project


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
        names = project(log, RenamingsProjection())
        records = (r for r in records if names.now(_whose(r.data), r.action - 1) in meeples)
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


def verbs_named(log: Log, words: Iterable[str]) -> frozenset[str]:
    """The verbs that these words or their synonyms name. Raises MalformedError for any other."""
    verbs = frozenset(vocabulary.SYNONYMS.get(word.lower(), word.lower()) for word in words)
    if verbs:
        known = vocabulary.verbs(log.state(len(log)).rules)
        if strange := verbs.difference(known):
            raise MalformedError(unknown("verb", min(strange), known))
    return verbs


def blame(log: Log, fact: str) -> Blame:
    """Every change to a fact, even to a value whose amendment has been reverted."""
    state = log.state(len(log))
    try:
        return project(log, BlameProjection(*facts_meant(fact, state)))
    except MalformedError:
        for record in select(log, 0, None, ["amendment.withdrawn"], ()):
            state.rules = log.state(record.action - 1).rules
            with suppress(MalformedError):
                return project(log, BlameProjection(*facts_meant(fact, state)))
        raise
