"""A whole game as the viewer needs it, so that the page holds no rule of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..domain.board import ISLANDS, SIZES
from ..domain.entry import Entry
from ..domain.events.base import Value
from ..domain.events.table import TurnBegan
from ..domain.rules.enact import Enact
from ..domain.rules.rulebook import articles
from ..domain.state import State
from .audit import Finding, Foul, RulingNote
from .board import LETTERS, Column, columns, rows
from .citations import Citation, citation
from .marks import marks
from .narration import sentence
from .projection import Note, Past, Projection
from .reigns import Reign, ReignsProjection, Thrones
from .royal_hand import Hands, Holding, RoyalHandProjection
from .rulings import Bearing, Late, Rulings, bearing, rulings_in
from .seats import Renaming, renaming
from .steps import Ledger, Step


class IslandPlan(Struct, frozen=True):
    id: str
    title: str
    gate: int
    rows: list[list[int | None]]


class Lap(Struct, frozen=True, array_like=True):
    """Each Meeple's furthest Token as a round ended, in the order of `Timeline.meeples`.

    It is 0 for one whose `join` stood reverted.
    """

    round: int
    action: int
    furthest: list[int]


class Timeline(Struct, frozen=True):
    """Beside the game's facts are some derived ones: `phase`, `endgame` and the Hands' ranks.

    `steps`, `turns`, `findings`, `rulings`, `undone`, `reigns`, `amendments` and the lists from
    `sentences` on hold only what the actions past `after` added, and `laps` begins with the one
    that was under way then. `meeples` is all who ever joined, by their latest names; a fact goes
    by its name at the time.
    """

    name: str
    head: str
    events: int
    islands: list[IslandPlan]
    sizes: Sequence[str]
    letters: list[tuple[str, str]]
    meeples: list[tuple[str, str]]
    facts: list[str]
    opening: list[Value]
    steps: list[Step]
    turns: list[int]  # The actions that began a Turn, or the wait for a round.
    laps: list[Lap]
    findings: list[Finding]
    rules: dict[str, str]  # By id, or by id and action where an amendment had reworded it.
    rulings: list[int]
    undone: list[tuple[int, str, str]]  # An action, its status, and by which ruling.
    impacts: list[Any]  # They run the rules, so only an exported page is given any.
    reigns: list[Holding]  # Of the Royal Hand. Those of the Islands are `crowns`.
    after: int
    values: list[Column]
    amendments: list[tuple[int, str]]  # An `enact`, and its text.
    late: list[tuple[int, Late]]  # Each `insert` of the whole game.
    renamings: list[Renaming]  # Likewise each `rename`.
    sentences: list[str] = []  # One for each step.
    citations: list[tuple[int, Citation]] = []
    bearings: list[Bearing] = []  # One for each ruling.
    crowns: list[Reign] = []  # The reigns that began or ended.
    marks: list[tuple[int, dict[str, str]]] = []  # Everyone's, whenever the names change.
    new_facts: list[str] = []  # The end of `facts`.

    def news(self) -> dict[str, object]:
        """Only what a page lacks that has the game up to `after`, so it never grows with it."""
        broken = {rule for finding in self.findings for rule in finding.rules}
        news = asdict(self) | {
            "meeples": self.marks and self.meeples,
            "values": self.new_facts and self.values,
            "rules": {id: text for id, text in self.rules.items() if id.split()[0] in broken},
            "late": [late for late in self.late if late[0] > self.after],
            "renamings": [renamed for renamed in self.renamings if renamed[0] > self.after],
        }
        known = ("name", "islands", "sizes", "letters", "facts", "opening")
        return {k: value for k, value in news.items() if k not in known and value not in ([], {})}


class Seen(Struct):
    ledger: Ledger
    hands: Hands
    thrones: Thrones
    meeples: list[str] = []
    seated: list[str] = []
    lap: Lap | None = None
    events: int = 0
    rules: dict[str, str] = {}  # The texts of those that have been broken.
    columns: dict[str, Column] = {}


class TimelineProjection(Projection[Seen, Timeline]):
    """The result's `head` is left for whoever knows the chain."""

    name = "boardgamia.timeline"
    version = 3

    def __init__(self, game: str = "", after: int = 0) -> None:
        self._game, self._after = game, after
        self._royal_hand, self._reigns = RoyalHandProjection(after), ReignsProjection()

    def start(self) -> Seen:
        return Seen(Ledger.opening(), self._royal_hand.start(), self._reigns.start())

    def step(self, memo: Seen, entry: Entry, state: State) -> Iterator[Note]:
        yield from self._royal_hand.step(memo.hands, entry, state)
        self._reigns.step(memo.thrones, entry, state)
        known = len(memo.ledger.values)
        yield "steps", memo.ledger.step(entry, state)
        if len(memo.ledger.values) > known:
            yield "facts", known
        yield from _story(entry)
        yield from _verdicts(memo, entry, state)
        yield from _race(memo, entry, state)
        if memo.seated != (seated := list(state.meeples)):
            memo.seated = seated
            yield "marks", (entry.number, marks(seated))
        memo.columns |= {column.name: column for column in columns(state)}
        memo.events += 1 + len(entry.events)

    def result(self, memo: Seen, past: Past) -> Timeline:
        after, facts = self._after, list(memo.ledger.places)
        ruled = dict(past.notes("ruled", tuple[int, RulingNote], after))
        findings = [f.finding(ruled.get(f.action)) for f in past.notes("fouls", Foul, after)]
        bearings = list(past.notes("rulings", Bearing, after))
        reigns = self._reigns.result(memo.thrones, past).reigns
        return Timeline(
            name=self._game,
            head="",
            events=memo.events,
            islands=[IslandPlan(key, i.heading, i.gate, rows(key)) for key, i in ISLANDS.items()],
            sizes=SIZES,
            letters=[(colour, letter) for colour, letter in LETTERS.items() if colour != "white"],
            meeples=list(marks(memo.meeples).items()),
            facts=facts,
            opening=Ledger.opening().values,
            steps=list(past.notes("steps", Step, after)),
            turns=list(past.notes("turns", int, after)),
            laps=[*past.notes("laps", Lap, after), *filter(None, [memo.lap])],
            findings=findings,
            rules=memo.rules,
            rulings=[ruling.action for ruling in bearings],
            undone=[
                (number, note.status or "restored", str(note)) for number, note in ruled.items()
            ],
            impacts=[],
            reigns=self._royal_hand.result(memo.hands, past).history,
            after=after,
            values=list(memo.columns.values()),
            amendments=list(past.notes("amendments", tuple[int, str], after)),
            late=list(Rulings(past).late.items()),
            renamings=list(past.notes("renamings", tuple[int, str, str])),
            sentences=list(past.notes("sentences", str, after)),
            citations=list(past.notes("citations", tuple[int, Citation], after)),
            bearings=bearings,
            crowns=[reign for reign in reigns if (reign.until or reign.since) > after],
            marks=list(past.notes("marks", tuple[int, dict[str, str]], after)),
            new_facts=facts[next(past.notes("facts", int, after), len(facts)) :],
        )


def _story(entry: Entry) -> Iterator[Note]:
    yield "sentences", sentence(entry)
    if cited := citation(entry.taken.note):
        yield "citations", (entry.number, cited)
    if any(isinstance(event, TurnBegan) for event in entry.events):
        yield "turns", entry.number
    if isinstance(enact := entry.taken.action, Enact):
        yield "amendments", (entry.number, enact.text)


def _verdicts(memo: Seen, entry: Entry, state: State) -> Iterator[Note]:
    if recorded := entry.foul:
        yield "fouls", Foul.of(entry, recorded)
        known = articles(state.rules)
        for rule in filter(known.__contains__, recorded.rules):
            if memo.rules.setdefault(rule, text := known[rule].text) != text:
                memo.rules[f"{rule} {entry.number}"] = text
    if entry.taken.cause == "ruling":
        yield "rulings", bearing(entry)
        yield from (("ruled", ruled) for ruled in rulings_in(entry))


def _race(memo: Seen, entry: Entry, state: State) -> Iterator[Note]:
    if memo.lap and memo.lap.round != state.round:
        yield "laps", memo.lap
    if renamed := renaming(entry):
        # An exchange, since one who has left may have had the new name.
        names = {renamed.meeple: renamed.to, renamed.to: renamed.meeple}
        memo.meeples = [names.get(name, name) for name in memo.meeples]
    memo.meeples += [name for name in state.meeples if name not in memo.meeples]
    seated = map(state.meeples.get, memo.meeples)
    furthest = [max(meeple.positions.values()) if meeple else 0 for meeple in seated]
    memo.lap = Lap(state.round, entry.number, furthest)
