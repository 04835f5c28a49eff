"""Each edit in turn, given the kindest explanation that the evidence allows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from ...domain import facts
from ...domain.action import Action
from ...domain.events.base import Value
from ...domain.events.taken import ActionTaken
from ...domain.rules.clerical import Assignment, Idle, Join, Seen, Set, Unidle
from ...domain.rulings.actions import Reference, Revert
from ...domain.state import State
from .doubt import Departure, rests_on_a_guess, with_each_last
from .draft import Draft, with_steps
from .exhibits import Page, Roll
from .goal import Goal
from .offers import Edit
from .readings import Cost, Reading, Step
from .roller import Roller
from .search import Search

Verdict = Literal["opening", "legal", "foul", "undo", "unchanged", "unreadable", "undecided"]

FIRST_TRY = 4_000  # Steps, before other readings of the Turn so far are looked for.
BUDGET = 150_000  # Steps to find legal play, or to prove that there is none.
FOUL_BUDGET = 40_000  # Steps to find the best account of a foul.


class Inquiry:
    def __init__(self, rolls: Sequence[Roll] | None) -> None:
        self.draft = Draft()
        self.loose: set[int] = set()  # The edits that span more than one Turn.
        self.page: Page | None = None
        self._roller = None if rolls is None else Roller(rolls)
        self._places: dict[int, int] = {}  # The latest revision to show each page, by its hash.
        self._saved: datetime | None = None  # The time of the latest page.
        self._founders: tuple[str, ...] = ()
        self._values: Collection[str] = ()  # Those in force at the latest page.
        self._departures: dict[str, Departure] = {}  # Each Meeple's latest.

    def explain(self, place: int, time: datetime | None, editor: str | None, page: Page) -> Verdict:
        """Write the lines that lead to this page."""
        was, before, self.page = self.page, self.draft.state, page
        if self._roller:
            self._roller.advance(time, (*before.meeples, *page.meeples))
        # What no earlier page tracked can't have been changed wrongly.
        tracked = {_column(before, name) for name in was.facts} if was else set()
        fresh = self._just_enacted(page, was) if was else {}
        tracked.update(_column(before, name) for name in fresh)
        wanted = {
            name: value for name, value in page.facts.items() if _column(before, name) in tracked
        }
        clerical = _clerical(before, page)
        leaving = frozenset(action.name for action in clerical if isinstance(action, Idle))
        rolls = self._roller.of({*before.meeples, *page.meeples}) if self._roller else None
        edit = Edit(place, time, editor, Goal(wanted, before, leaving), clerical, rolls)
        verdict: Verdict
        if was is None:
            verdict, self._founders = "opening", page.meeples
            self.draft.write(_steps(edit, clerical))
        elif not clerical and _shown(wanted).items() <= _shown(was.facts | fresh).items():
            verdict = "unchanged"
        else:
            verdict = self._judge(edit, page)
        if len(wanted) < len(page.facts):
            new = {name: value for name, value in page.facts.items() if name not in wanted}
            self.draft.write(_steps(edit, _corrections(Set, self.draft.state, new)))
        if was is None:
            self.draft.restart(replace(self.draft.readings[0], unseen=True))
            if self._roller and time:  # What was rolled by then is on the page already.
                self._roller.withdraw(lambda _: True)
        self._places[_fingerprint(page)], self._saved = place, time
        self._values = before.rules.values
        self._departures |= {name: Departure(name, before, edit.goal) for name in leaving}
        if verdict != "undo":
            self._let_rolls_lapse(before, time)
        return verdict

    def _just_enacted(self, page: Page, was: Page) -> dict[str, Value]:
        """The facts that are new since that page. No play has touched them, so they are known."""
        state = self.draft.state
        new = state.rules.values.keys() - self._values - was.early
        names = (name for name in page.facts if state.rules.fact(name).kind in new) if new else ()
        return {name: facts.read(state, name) for name in names if facts.exists(state, name)}

    def _judge(self, edit: Edit, page: Page) -> Verdict:
        draft, before = self.draft, self.draft.state
        search = _searching(edit, draft.readings)
        search.run(FIRST_TRY)
        proved = True
        if not search.found or search.readings()[0].cost.doubts > draft.readings[0].cost.doubts:
            proved = draft.widen()
            for reading in (*draft.readings, *self._assumptions(edit)):
                search.add(reading)
            search.run(BUDGET)
        if search.found:
            new_turn = _turn(search.readings()[0].state) != _turn(before)
            draft.adopt(search, new_turn)
            if new_turn:
                self.loose.add(edit.place)
            return "legal"
        if self._undo(edit, page):
            return "undo"
        proved = proved and search.exhausted and not search.partial
        if not proved or self._may_have_moved(edit) or self._may_have_played_on_leaving(edit):
            return self._leave_undecided(edit)
        lenient = _searching(edit, [*draft.readings, *self._assumptions(edit)], lenient=True)
        lenient.run(FOUL_BUDGET)
        best = next(iter(lenient.readings()), None)
        if rests_on_a_guess(edit, before, best, self._saved):
            return self._leave_undecided(edit)
        if best:
            draft.restart(replace(best, unseen=best.unseen or not lenient.exhausted))
            draft.readings += [
                r for r in lenient.readings()[1:] if r.cost.broken == best.cost.broken
            ]
        else:
            assert lenient.nearest
            rows = edit.clerical[lenient.nearest.clerical :]
            self._correct(Seen, edit, lenient.nearest.reading, rows)
        return "foul"

    def _assumptions(self, edit: Edit) -> Iterator[Reading]:
        """The readings with a fact put in that the page has never tracked."""
        state, wanted = self.draft.state, edit.goal.wanted
        royal_hand = wanted.get("royal-hand", state.royal_hand)
        for name in dict.fromkeys((*state.order[:1], *(edit.goal.turns_ahead(state) or ()))):
            supposed: dict[str, Value] = {}
            if name in self._founders:
                supposed[f"{name}.claimed"] = True
            if not facts.agree("royal-hand", royal_hand, state.royal_hand):
                supposed[f"{name}.hand"] = royal_hand
            for fact, value in supposed.items():
                if (
                    fact not in wanted
                    and facts.exists(state, fact)
                    and facts.read(state, fact) != value
                ):
                    step = Step(edit.place, ActionTaken(Set(fact, value), edit.time), None, "value")
                    for reading in self.draft.readings:
                        yield with_steps(reading, [step], Cost(assumptions=1))

    def _may_have_moved(self, edit: Edit) -> bool:
        """Whether a move made out of sight could have left a Last that makes this edit legal."""
        best = self.draft.readings[0]
        if not best.unseen:
            return False
        search = _searching(edit, (replace(best, state=s) for s in with_each_last(best.state)))
        search.run(FIRST_TRY)
        return bool(search.found) or not search.exhausted

    def _may_have_played_on_leaving(self, edit: Edit) -> bool:
        returning = (action.name for action in edit.clerical if isinstance(action, Unidle))
        departures = filter(None, map(self._departures.get, returning))
        return any(left.may_explain(edit.goal, self.draft.state) for left in departures)

    def _leave_undecided(self, edit: Edit) -> Verdict:
        state, goal, lines = self.draft.state, edit.goal, edit.clerical
        if goal.last_round != state.round and state.order and goal.order == state.order:
            # Only a change of order begins a Turn, and the page's order is last round's too.
            lines = [Set("order", ()), *lines]
        self._correct(Set, edit, self.draft.readings[0], lines)
        return "undecided"

    def _correct(
        self, verb: type[Assignment], edit: Edit, reading: Reading, rows: list[Action]
    ) -> None:
        """Bring the facts to the page's. What that leaves of the Turn's record is a guess."""
        reading = with_steps(reading, _steps(edit, rows))
        mended = _steps(edit, _corrections(verb, reading.state, edit.goal.wanted))
        self.draft.restart(replace(with_steps(reading, mended), unseen=True))

    def _undo(self, edit: Edit, page: Page) -> bool:
        draft, since = self.draft, self._places.get(_fingerprint(page))
        if since is None:
            return False
        draft.settle()
        between = {
            number: step
            for number, step in enumerate(draft.steps, 1)
            if step.revision is not None
            and step.revision > since
            and draft.history.can_revert(number)
        }
        if between:
            draft.record(Step(edit.place, ActionTaken(Revert(_spans(between)), edit.time)))
        elif not edit.clerical:  # A row that was deleted by accident has no action to revert.
            return False
        if self._roller:
            self._roller.restore(step.roll for step in between.values() if step.roll)
        self._correct(Set, edit, Reading(draft.history.state.copy()), edit.clerical)
        return True

    def _let_rolls_lapse(self, before: State, time: datetime | None) -> None:
        """Once a Turn is over, what was rolled for it and not used serves no later one."""
        now, roller = self.draft.state, self._roller
        if roller is None or _turn(now) == _turn(before):
            return
        spent = frozenset.intersection(*(reading.spent for reading in self.draft.readings))
        new_round = now.round != before.round
        done = {name for name in before.order if name not in now.order or new_round} - {now.current}

        def is_stale(roll: Roll) -> bool:
            if roll.id in spent or time is None or roll.colour:
                return roll.id in spent
            return new_round if roll.purpose.verb == "round" else roll.name in done

        roller.withdraw(is_stale)


def _searching(edit: Edit, readings: Iterable[Reading], lenient: bool = False) -> Search:
    search = Search(edit, lenient)
    for reading in readings:
        search.add(reading)
    return search


def _turn(state: State) -> object:
    return state.round, state.current


def _column(state: State, name: str) -> object:
    """A fact, whichever Meeple's it is."""
    return (
        name
        if name in state.rules.of_the_game
        else (state.rules.fact(name).kind, state.rules.fact(name).token)
    )


def _shown(tracked: dict[str, Value]) -> dict[str, Value]:
    return {name: facts.as_shown(name, value) for name, value in tracked.items()}


def _fingerprint(page: Page) -> int:
    return hash((frozenset(_shown(page.facts).items()), page.idle))


def _clerical(state: State, page: Page) -> list[Action]:
    """What the rows that came and went stand for. Those in the order came before its round."""
    playing = [name for name in page.meeples if name not in page.idle]
    order = facts.names(page.facts.get("order", ()))
    early: list[Action] = []
    late: list[Action] = []
    for name in page.meeples:
        lines = early if name in order or not state.meeples or name in page.idle else late
        if name not in state.meeples:
            dice = page.facts.get(f"{name}.dice")
            lines.append(replace(Join(name), dice=dice) if dice else Join(name))
        elif state.meeples[name].idle and name in playing:
            lines.append(Unidle(name))
    present = (*(meeple.name for meeple in state.active()), *(page.idle - set(state.meeples)))
    return [*early, *(Idle(name) for name in sorted(present) if name not in playing), *late]


def _corrections(verb: type[Assignment], state: State, wanted: dict[str, Value]) -> list[Action]:
    wrong = (n for n in wanted if not facts.agree(n, facts.read(state, n), wanted[n]))
    return [verb(name, wanted[name]) for name in wrong]


def _steps(edit: Edit, actions: Iterable[Action]) -> list[Step]:
    return [Step(edit.place, ActionTaken(action, edit.time)) for action in actions]


def _spans(numbers: Iterable[int]) -> tuple[Reference, ...]:
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return tuple((span[0], span[-1]) if span[1:] else span[0] for span in spans)
