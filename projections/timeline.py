"""A whole game as the viewer needs it, so that the page holds no rule of its own."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..domain import facts
from ..domain.actions import Revert, Ruling
from ..domain.board import ISLANDS, SIZES
from ..domain.entry import Entry
from ..domain.errors import RefusedError
from ..domain.events.table import TurnBegan
from ..domain.facts import Value
from ..domain.hands import rank
from ..domain.notation import writer
from ..domain.rules.rulebook import RULES
from ..domain.rulings.history import History
from ..domain.state import State
from ..referee.impact import Impact, impact
from .audit import Finding, audit, ruling_on
from .board import LETTERS, initials, rows
from .royal_hand import Reign, royal_hand

IMPACT_WORK = 1_000_000  # Actions to go through again, over all of a page's impacts.
IMPACT_ROWS = 4_000  # Rows to show, over all of them.
IMPACT_ROWS_EACH = 60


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
    """Each Meeple's furthest Token as a round ended, in the order in which they joined."""

    round: int
    action: int
    furthest: list[int]


class Timeline(Struct, frozen=True):
    """Beside the game's facts are some derived ones: `phase`, `endgame` and the Hands' ranks."""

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
    rules: dict[str, str]
    rulings: list[int]
    undone: list[tuple[int, str, str]]  # An action, its status, and by which ruling.
    impacts: list[Impact]
    reigns: list[Reign]


def timeline(name: str, head: str, entries: Sequence[Entry], impacts: bool = True) -> Timeline:
    history = History()
    state = history.state
    values = facts.every_fact(state) | dict(_derived(state))
    opening, places = list(values.values()), {fact: place for place, fact in enumerate(values)}
    steps, turns = [], []
    laps: list[Lap] = []
    for entry in entries:
        history.add(entry)
        touched = {f: facts.read(state, f) for event in entry.events for f in state.facts_of(event)}
        changes: list[Value] = []
        for fact, value in (*touched.items(), *_derived(state)):
            if fact not in values or values[fact] != value:
                values[fact] = value
                changes += [places.setdefault(fact, len(places)), value]
        steps.append(Step(writer.line(entry.taken), changes))
        if any(isinstance(event, TurnBegan) for event in entry.events):
            turns.append(entry.number)
        if laps and laps[-1].round == state.round:
            laps.pop()
        furthest = [max(meeple.positions.values()) for meeple in state.meeples.values()]
        laps.append(Lap(state.round, entry.number, furthest))
    findings = audit(entries).findings
    notes = ((n, ruling_on(n, history.standing)) for n in history.standing.rulings)
    return Timeline(
        name=name,
        head=head,
        events=sum(1 + len(entry.events) for entry in entries),
        islands=[
            IslandPlan(key, shore.heading, shore.gate, rows(key)) for key, shore in ISLANDS.items()
        ],
        sizes=SIZES,
        letters=[(colour, letter) for colour, letter in LETTERS.items() if colour != "white"],
        meeples=list(initials(state.meeples).items()),
        facts=list(places),
        opening=opening,
        steps=steps,
        turns=turns,
        laps=laps,
        findings=findings,
        rules={r: RULES[r].text for finding in findings for r in finding.rules if r in RULES},
        rulings=[entry.number for entry in entries if isinstance(entry.taken.action, Ruling)],
        undone=[(number, note.status, str(note)) for number, note in notes if note],
        impacts=list(_impacts(history, findings)) if impacts else [],
        reigns=royal_hand(entries).history,
    )


def _derived(state: State) -> Iterator[tuple[str, Value]]:
    reading = state.settings["other-number"]
    yield "phase", state.turn.phase
    yield "endgame", state.all_crowned
    yield "royal-rank", str(rank(state.royal_hand, reading))
    for meeple in state.meeples.values():
        yield f"{meeple.name}.rank", str(rank(meeple.hand, reading))


def _impacts(history: History, findings: list[Finding]) -> Iterator[Impact]:
    """Open fouls first, latest first, for as long as the page stays quick to make and small."""
    work, room = IMPACT_WORK, IMPACT_ROWS
    standing = [finding for finding in findings if finding.status != "reverted"]
    for finding in sorted(standing, key=lambda f: (f.status != "open", -f.action)):
        if work < 0 or room < 0:
            return
        try:
            found = impact(history, Revert((finding.action,)))
        except RefusedError:
            return
        shown = replace(found, reasons=found.reasons[:IMPACT_ROWS_EACH])
        work -= len(history.entries) - finding.action + 500  # An impact's fixed cost, in actions.
        room -= 1 + len(shown.reasons) + len(shown.changes) + len(found.falls) // 20
        yield shown
