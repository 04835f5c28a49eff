"""A page on its way to being repaired, as it would be read if it were saved now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ....domain.events.base import Value
from ....domain.facts import agree
from ....domain.rules.ruleset import Ruleset
from ...evidence.page.found import Unread
from ...evidence.page.layout import Layout
from ...evidence.page.reader import Page, PageReader, Unreadable
from .source import Source, Span

Shown = Value | Unread


@dataclass
class Proofreader:
    """Reads any number of texts, each as the next revision."""

    reader: PageReader
    layout: Layout
    rules: Ruleset = field(default_factory=Ruleset)
    to_come: frozenset[str] = frozenset()

    def read(self, text: str, saved: "Draft | None" = None) -> "Draft | None":
        memory = self.reader.memory
        try:
            page = self.reader.read(text, self.to_come)
            return Draft(text, page, self.reader.statements(), self, saved)
        except Unreadable:
            return None
        finally:
            self.reader.memory = memory


class Draft(Source):
    """`said` has each fact's value once for every place that shows it.

    `saved` is the page as the players left it, from which their spelling is learned.
    """

    def __init__(
        self,
        text: str,
        page: Page,
        said: dict[str, list[Shown]],
        proofreader: Proofreader,
        saved: "Draft | None",
    ) -> None:
        super().__init__(text)
        self.page, self.said, self._proofreader = page, said, proofreader
        self.layout, self.rules = proofreader.layout, proofreader.rules
        self.saved: Draft = saved or self
        self._read_from: dict[Span, set[str]] = {}

    def reading(self, text: str) -> "Draft | None":
        """The next draft, unless that text can't be read."""
        return self._proofreader.read(text, self.saved)

    def kind(self, fact: str) -> str:
        return self.rules.fact(fact).kind

    def holds_meeples(self, kind: str) -> bool:
        return self.rules.values[kind].holds is not None

    def alike(self, kind: str) -> Iterator[tuple[str, Value]]:
        """The facts of that kind that can be read."""
        for fact, value in self.page.facts.items():
            if kind in fact and self.kind(fact) == kind:
                yield fact, value

    def shows(self, fact: str, value: Value) -> bool:
        if self.kind(fact) == "idle":
            name = self.rules.fact(fact).owner
            return (name in self.page.idle or name not in self.page.meeples) is value
        return fact in self.page.facts and agree(fact, self.page.facts[fact], value)

    def wrong(self, fact: str, value: Value) -> list[Shown]:
        """What the page has instead of that value."""
        said = self.said.get(fact, [])
        return [each for each in said if isinstance(each, Unread) or not agree(fact, each, value)]

    def changed(self, before: "Draft") -> set[str]:
        said, was = self.said, before.said
        return {fact for fact in said if said[fact] != was.get(fact)} | (was.keys() - said.keys())

    def improves(self, before: "Draft", fact: str, wanted: Mapping[str, Value]) -> bool:
        """Whether that fact is wrong in fewer places, and all else that changed is wanted too."""
        changed = self.changed(before)
        if self.kind(fact) == "idle":  # An idle Meeple's blank cells are not read.
            owner = self.rules.fact(fact).owner
            changed = {
                name
                for name in changed
                if self.rules.fact(name).owner != owner
                or (name in self.said and name in before.said)
            }
        return fact in changed and all(
            name in wanted
            and len(self.said.get(name, ())) == len(before.said.get(name, ()))
            and len(self.wrong(name, wanted[name])) < len(before.wrong(name, wanted[name]))
            for name in changed
        )

    def read_from(self, span: Span, mark: str = "") -> set[str]:
        """The facts that are read from there, found by writing some mark in its place."""
        if span not in self._read_from:
            mark = mark or ("397" if self[span] == "398" else "398")
            other = self.reading(self.put(span, mark)) or self
            self._read_from[span] = {
                fact  # A Square whose number changes is gone.
                for fact in other.changed(self)
                if fact.startswith("square.") or mark in str(other.said.get(fact))
            }
        return self._read_from[span]
