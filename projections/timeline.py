"""A whole game as the viewer needs it, so that the page holds no rule of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..domain import facts
from ..domain.board import ISLANDS, SIZES
from ..domain.entry import Entry
from ..domain.events.base import Value
from ..domain.events.table import AmendmentEnacted, AmendmentWithdrawn, RuleAmended, TurnBegan
from ..domain.hands import rank
from ..domain.identity import Renaming, renaming
from ..domain.rules.amendments.victory import has_won
from ..domain.rules.enact import Enact
from ..domain.rules.rulebook import articles
from ..domain.state import State
from ..domain.transcript import writer
from .audit import Finding, Foul, RulingNote
from .board import LETTERS, Column, columns, hidden, rows
from .changes import assigned
from .citations import Citation, citation
from .marks import marks
from .narration import sentence
from .projection import Note, Past, Projection
from .reigns import Reign, ReignsMemo, ReignsProjection
from .royal_hand import Holding, RoyalHandMemo, RoyalHandProjection, RuledClaims, as_recorded
from .rulings import Late, RulingLinks, Rulings, links_of, rulings_in

_RULE_CHANGES = (RuleAmended, AmendmentEnacted, AmendmentWithdrawn)


class TimelineStep(Struct, frozen=True, array_like=True):
    """`changes` alternates a fact's place in `Timeline.facts` and its new value."""

    text: str
    changes: list[Value]


class IslandPlan(Struct, frozen=True):
    id: str
    title: str
    gate: int
    rows: list[list[int | None]]


class RoundEnd(Struct, frozen=True, array_like=True):
    """Each Meeple's furthest Token as a round ended, in the order of `Timeline.meeples`.

    It is 0 for one whose `join` stood reverted.
    """

    round: int
    action: int
    furthest: list[int]


class Timeline(Struct, frozen=True):
    """Beside the game's facts are some derived ones: `phase`, `endgame`, `game-over` and ranks.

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
    steps: list[TimelineStep]
    turns: list[int]  # The actions that began a Turn, or the wait for a round.
    laps: list[RoundEnd]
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
    bearings: list[RulingLinks] = []  # One for each ruling.
    crowns: list[Reign] = []  # The reigns that began or ended.
    marks: list[tuple[int, dict[str, str]]] = []  # Everyone's, whenever the names change.
    new_facts: list[str] = []  # The end of `facts`.
    rule_changes: list[int] = []  # The actions that changed a setting, or the amendments in force.
    rulebooks: list[Any] = []  # The rules after those, in words. Only an exported page has any.
    hidden: list[str] = []  # The values that are bookkeeping, whose changes a page leaves out.
    # Every cured foul of the whole game, and the ruling that cured it. Given only with `rulings`.
    cures: list[tuple[int, int | None]] = []

    def news(self) -> dict[str, object]:
        """Only what a page lacks that has the game up to `after`, so it never grows with it."""
        broken = {rule for finding in self.findings for rule in finding.rules}
        news = asdict(self) | {
            "meeples": self.marks and self.meeples,
            "values": self.new_facts and self.values,
            "hidden": self.new_facts and self.hidden,
            "rules": {id: text for id, text in self.rules.items() if id.split()[0] in broken},
            "late": [late for late in self.late if late[0] > self.after],
            "renamings": [renamed for renamed in self.renamings if renamed[0] > self.after],
        }
        known = ("name", "islands", "sizes", "letters", "facts", "opening")
        return {k: value for k, value in news.items() if k not in known and value not in ([], {})}


class FactValues(Struct):
    """Each fact's value, in the order of `Timeline.facts`; `places` gives its place there."""

    values: list[Value]
    places: dict[str, int]

    @classmethod
    def opening(cls) -> "FactValues":
        state = State()
        values = facts.every_fact(state) | dict(_derived(state))
        return cls(list(values.values()), {fact: place for place, fact in enumerate(values)})

    def step(self, entry: Entry, state: State) -> TimelineStep:
        changes: list[Value] = []
        for fact, value in (*assigned(entry, state).items(), *_derived(state)):
            place = self.places.setdefault(fact, len(self.values))
            if place == len(self.values):
                self.values.append(value)
            elif self.values[place] == value:
                continue
            self.values[place] = value
            changes += (place, value)
        return TimelineStep(writer.line(entry.taken), changes)


def _derived(state: State) -> Iterator[tuple[str, Value]]:
    reading = state.settings["other-number"]
    yield "phase", state.turn.phase
    yield "endgame", state.all_crowned
    yield "game-over", has_won(state.winners) if state.winners else None
    yield "royal-rank", str(rank(state.royal_hand, reading))
    for meeple in state.meeples.values():
        yield f"{meeple.name}.rank", str(rank(meeple.hand, reading))


class TimelineMemo(Struct):
    known_facts: FactValues
    hands: RoyalHandMemo
    reigns: ReignsMemo
    meeples: list[str] = []
    playing: list[str] = []
    lap: RoundEnd | None = None
    events: int = 0
    rules: dict[str, str] = {}  # The texts of those that have been broken.
    columns: dict[str, Column] = {}
    hidden: list[str] = []


class TimelineProjection(Projection[TimelineMemo, Timeline]):
    """The result's `head` is left for whoever knows the chain."""

    name = "boardgamia.timeline"
    version = 10

    def __init__(
        self, game: str = "", after: int = 0, ruled_claims: RuledClaims = as_recorded
    ) -> None:
        self._game, self._after = game, after
        self._royal_hand, self._reigns = (
            RoyalHandProjection(after, ruled_claims),
            ReignsProjection(),
        )

    def start(self) -> TimelineMemo:
        return TimelineMemo(FactValues.opening(), self._royal_hand.start(), self._reigns.start())

    def step(self, memo: TimelineMemo, entry: Entry, state: State) -> Iterator[Note]:
        yield from self._royal_hand.step(memo.hands, entry, state)
        self._reigns.step(memo.reigns, entry, state)
        known = len(memo.known_facts.values)
        yield "steps", memo.known_facts.step(entry, state)
        if len(memo.known_facts.values) > known:
            yield "facts", known
        yield from _narration(entry)
        yield from _verdicts(memo, entry, state)
        yield from _round_ends(memo, entry, state)
        if memo.playing != (playing := list(state.meeples)):
            memo.playing = playing
            yield "marks", (entry.number, marks(playing))
        memo.columns |= {column.name: column for column in columns(state)}
        if any(type(event) is AmendmentEnacted for event in entry.events):
            memo.hidden = sorted(hidden(state.rules).union(memo.hidden))
        memo.events += 1 + len(entry.events)

    def result(self, memo: TimelineMemo, past: Past) -> Timeline:
        after, names = self._after, list(memo.known_facts.places)
        ruled = dict(past.notes("ruled", tuple[int, RulingNote], after))
        findings = [f.finding(ruled.get(f.action)) for f in past.notes("fouls", Foul, after)]
        bearings = list(past.notes("rulings", RulingLinks, after))
        reigns = self._reigns.result(memo.reigns, past).reigns
        return Timeline(
            name=self._game,
            head="",
            events=memo.events,
            islands=[IslandPlan(key, i.heading, i.gate, rows(key)) for key, i in ISLANDS.items()],
            sizes=SIZES,
            letters=[(colour, letter) for colour, letter in LETTERS.items() if colour != "white"],
            meeples=list(marks(memo.meeples).items()),
            facts=names,
            opening=FactValues.opening().values,
            steps=list(past.notes("steps", TimelineStep, after)),
            turns=list(past.notes("turns", int, after)),
            laps=[*past.notes("laps", RoundEnd, after), *filter(None, [memo.lap])],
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
            hidden=memo.hidden,
            amendments=list(past.notes("amendments", tuple[int, str], after)),
            late=list(Rulings(past).late.items()),
            renamings=memo.hands.names.renamings,
            sentences=list(past.notes("sentences", str, after)),
            citations=list(past.notes("citations", tuple[int, Citation], after)),
            bearings=bearings,
            crowns=[reign for reign in reigns if (reign.until or reign.since) > after],
            marks=list(past.notes("marks", tuple[int, dict[str, str]], after)),
            new_facts=names[next(past.notes("facts", int, after), len(names)) :],
            rule_changes=list(past.notes("rule_changes", int, after)),
        )


def _narration(entry: Entry) -> Iterator[Note]:
    yield "sentences", sentence(entry)
    if cited := citation(entry.taken.note):
        yield "citations", (entry.number, cited)
    if any(isinstance(event, TurnBegan) for event in entry.events):
        yield "turns", entry.number
    if any(isinstance(event, _RULE_CHANGES) for event in entry.events):
        yield "rule_changes", entry.number
    if isinstance(enact := entry.taken.action, Enact):
        yield "amendments", (entry.number, enact.text)


def _verdicts(memo: TimelineMemo, entry: Entry, state: State) -> Iterator[Note]:
    if recorded := entry.foul:
        yield "fouls", Foul.of(entry, recorded)
        known = articles(state.rules)
        for rule in filter(known.__contains__, recorded.rules):
            if memo.rules.setdefault(rule, text := known[rule].text) != text:
                memo.rules[f"{rule} {entry.number}"] = text
    if entry.taken.cause == "ruling":
        yield "rulings", links_of(entry)
        yield from (("ruled", ruled) for ruled in rulings_in(entry))


def _round_ends(memo: TimelineMemo, entry: Entry, state: State) -> Iterator[Note]:
    if memo.lap and memo.lap.round != state.round:
        yield "laps", memo.lap
    if renamed := renaming(entry):
        # An exchange, since one who has left may have had the new name.
        names = {renamed.meeple: renamed.to, renamed.to: renamed.meeple}
        memo.meeples = [names.get(name, name) for name in memo.meeples]
    memo.meeples += [name for name in state.meeples if name not in memo.meeples]
    playing = map(state.meeples.get, memo.meeples)
    furthest = [max(meeple.positions.values()) if meeple else 0 for meeple in playing]
    memo.lap = RoundEnd(state.round, entry.number, furthest)
