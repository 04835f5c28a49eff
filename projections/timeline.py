"""A whole game as the viewer needs it, so that the page holds no rule of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ..domain import facts
from ..domain.board import ISLANDS, SIZES
from ..domain.entry import Entry
from ..domain.events.base import Value
from ..domain.events.table import TurnBegan
from ..domain.hands import rank
from ..domain.notation import writer
from ..domain.rules.enact import Enact
from ..domain.rules.rulebook import articles
from ..domain.state import State
from .audit import Finding, Foul, RulingNote
from .board import LETTERS, Column, columns, rows
from .changes import assigned
from .marks import marks
from .projection import Note, Past, Projection
from .royal_hand import Hands, Holding, RoyalHandProjection
from .rulings import Late, Rulings, rulings_in
from .seats import Renaming, renaming


class Step(Struct, frozen=True, array_like=True):
    """`changes` alternates a fact's place in `Timeline.facts` and its new value."""

    text: str
    changes: list[Value]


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

    `steps`, `turns`, `findings`, `rulings`, `undone`, `reigns` and `amendments` hold only what the
    actions past `after` added, and `laps` begins with the one that was under way then. `meeples`
    is all who ever joined, by their latest names; a fact goes by its name at the time.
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
    reigns: list[Holding]
    after: int
    values: list[Column]
    amendments: list[tuple[int, str]]  # An `enact`, and its text.
    late: list[tuple[int, Late]]  # Each `insert` of the whole game.
    renamings: list[Renaming]  # Likewise each `rename`.


class Seen(Struct):
    """`values` is in the order of `Timeline.facts`, and `places` gives each fact's place there."""

    values: list[Value]
    places: dict[str, int]
    hands: Hands
    meeples: list[str] = []
    lap: Lap | None = None
    events: int = 0
    rules: dict[str, str] = {}  # The texts of those that have been broken.
    columns: dict[str, Column] = {}


class TimelineProjection(Projection[Seen, Timeline]):
    """The result's `head` is left for whoever knows the chain."""

    name = "boardgamia.timeline"
    version = 2

    def __init__(self, game: str = "", after: int = 0) -> None:
        self._game, self._after = game, after
        self._royal_hand = RoyalHandProjection(after)

    def start(self) -> Seen:
        opening = _opening()
        places = {fact: place for place, fact in enumerate(opening)}
        return Seen(list(opening.values()), places, self._royal_hand.start())

    def step(self, memo: Seen, entry: Entry, state: State) -> Iterator[Note]:
        yield from self._royal_hand.step(memo.hands, entry, state)
        yield "steps", Step(writer.line(entry.taken), list(_changes(memo, entry, state)))
        if any(isinstance(event, TurnBegan) for event in entry.events):
            yield "turns", entry.number
        if isinstance(enact := entry.taken.action, Enact):
            yield "amendments", (entry.number, enact.text)
        if recorded := entry.foul:
            yield "fouls", Foul.of(entry, recorded)
            known = articles(state.rules)
            for rule in filter(known.__contains__, recorded.rules):
                if memo.rules.setdefault(rule, text := known[rule].text) != text:
                    memo.rules[f"{rule} {entry.number}"] = text
        if entry.taken.cause == "ruling":
            yield "rulings", entry.number
            yield from (("ruled", ruled) for ruled in rulings_in(entry))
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
        memo.columns |= {column.name: column for column in columns(state)}
        memo.events += 1 + len(entry.events)

    def result(self, memo: Seen, past: Past) -> Timeline:
        after = self._after
        ruled = dict(past.notes("ruled", tuple[int, RulingNote], after))
        findings = [f.finding(ruled.get(f.action)) for f in past.notes("fouls", Foul, after)]
        return Timeline(
            name=self._game,
            head="",
            events=memo.events,
            islands=[IslandPlan(key, i.heading, i.gate, rows(key)) for key, i in ISLANDS.items()],
            sizes=SIZES,
            letters=[(colour, letter) for colour, letter in LETTERS.items() if colour != "white"],
            meeples=list(marks(memo.meeples).items()),
            facts=list(memo.places),
            opening=list(_opening().values()),
            steps=list(past.notes("steps", Step, after)),
            turns=list(past.notes("turns", int, after)),
            laps=[*past.notes("laps", Lap, after), *filter(None, [memo.lap])],
            findings=findings,
            rules=memo.rules,
            rulings=list(past.notes("rulings", int, after)),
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
        )


def _opening() -> dict[str, Value]:
    state = State()
    return facts.every_fact(state) | dict(_derived(state))


def _changes(memo: Seen, entry: Entry, state: State) -> Iterator[Value]:
    for fact, value in (*assigned(entry, state).items(), *_derived(state)):
        place = memo.places.setdefault(fact, len(memo.values))
        if place == len(memo.values):
            memo.values.append(value)
        elif memo.values[place] == value:
            continue
        memo.values[place] = value
        yield from (place, value)


def _derived(state: State) -> Iterator[tuple[str, Value]]:
    reading = state.settings["other-number"]
    yield "phase", state.turn.phase
    yield "endgame", state.all_crowned
    yield "royal-rank", str(rank(state.royal_hand, reading))
    for meeple in state.meeples.values():
        yield f"{meeple.name}.rank", str(rank(meeple.hand, reading))
