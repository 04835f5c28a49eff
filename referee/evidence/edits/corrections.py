"""The ways in which an edit may mend earlier ones: an undo, a correction, or a ruling's effect."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from ....domain import facts
from ....domain.errors import MalformedError
from ....domain.events.base import Value
from ....domain.rules.clerical import Set
from ....domain.rulings.actions import Insert, Overturn, Revert, Ruling, Settle
from ....domain.rulings.references import Reference
from ..dice.roller import Roller
from ..page.reader import Page
from ..search.debts import ways_to_pay
from ..search.edit import Edit
from ..search.explain import Readings, legal_play, plain_play
from ..search.readings import Cost, Reading, Step
from .account import Account
from .own_lines import OwnRuling
from .own_rulings import Rulings
from .rows import renamed_fact
from .transcript import OpenFoul, Transcript

MOST_READINGS = 8  # To mend. Each costs a replay of the game.


class Mended(NamedTuple):
    """The readings after an edit that mends. `roller` offers again the rolls that it frees."""

    readings: Readings
    roller: Roller | None
    rulings: tuple[OwnRuling, ...] = ()  # Those that it carries out.
    is_open: bool = False  # It takes back another editor's innocent play.


class Corrections:
    """Each is some lines about the past, and then any legal play that gives the page."""

    def __init__(
        self, transcript: Transcript, account: Account, edit: Edit, changed: Collection[str]
    ) -> None:
        self._transcript, self._account, self._edit = transcript, account, edit
        self._changed = frozenset(changed)
        self.ran_out = False  # Some search for play after a mending has ended with no answer.

    def by_ruling(self, rulings: Rulings) -> Mended | None:
        """Carry out all the referee's pending rulings, or else the first few, or one."""
        pending = list(rulings.pending(self._account))
        groups = [pending[:count] for count in range(len(pending), 1, -1)]
        for group in (*groups, *([waiting] for waiting in pending)):
            if any(change.fact in self._changed for each in group for change in each.changes):
                lines = tuple(waiting.ruling for waiting in group)
                applied = (rulings.applied(r, lines, self._edit) for r in self._readings())
                roots = [root for root in applied if root]
                if mended := self._then_play(roots, persist=any(map(self._is_near, roots))):
                    return mended._replace(rulings=lines)
        return None

    def by_undoing(self, page: Page) -> Mended | None:
        """Take back whatever came after an earlier revision with this very page."""
        account, edit, reading = self._account, self._edit, self._account.readings.best
        fingerprint = page.fingerprint
        same = (j.place for j in account.judgments() if j.fingerprint == fingerprint)
        if (since := next(same, None)) is None:
            return None
        transcript = self._transcript.of(reading)
        between = {
            number: step
            for number, step in enumerate(transcript.steps, 1)
            if step.revision is not None and step.revision > since
        }
        holds_a_foul = bool(transcript.open_fouls(since + 1))
        rulings = [n for n, step in between.items() if isinstance(step.taken.action, Ruling)]
        play = [n for n in between if transcript.history.can_revert(n)]
        for number in reversed(rulings):
            with suppress(MalformedError):
                if not between[number].excuses:  # An excuse goes with its action.
                    reading = self._ruled(reading, Overturn((number,)))
        history = self._transcript.of(reading).history
        if standing := [number for number in between if history.can_revert(number)]:
            reading = self._ruled(reading, Revert(_spans(standing)))
        if reading is account.readings.best and not edit.clerical:
            return None  # Only a row that was deleted by accident has no action to take back.
        editors = {j.place: j.editor for j in account.judgments() if j.place > since}
        anothers = any(editors[between[n].revision or 0] != edit.editor for n in play)
        (reading,), roller = self._freeing([reading])
        readings = Readings((edit.forced(reading, Set),))
        return Mended(readings, roller, is_open=anothers and not holds_a_foul)

    def by_hand(self, persist: bool) -> Mended | None:
        """The first mending that adds no doubt and no aside; failing that, the least doubtful.

        Without `persist`, only a short search is made.
        """
        fouls = self._transcript.of(self._account.readings.best).open_fouls()
        if not any(foul.facts & self._changed or "turn.owed" in foul.rules for foul in fouls):
            return None
        readings = self._readings() if persist else self._account.readings.found[:MOST_READINGS]
        tried: list[object] = []
        found: list[Mended] = []
        ways = [self._reverted, self._put_back, self._paid]
        for way in ways + [self._as_it_should_have_been] * persist:
            roots = [r for each in readings for r in way(each) if _search_key(r) not in tried]
            near = [root for root in roots if self._is_near(root)]
            far = [root for root in roots if persist and not self._is_near(root)]
            if mended := self._then_play(near, persist) or self._then_play(far, persist=False):
                if self._rank(mended) <= (self._account.readings.best.cost.doubts, 0):
                    return mended
                found.append(mended)
            tried += map(_search_key, roots)
        return min(found, key=self._rank, default=None)

    def _rank(self, mended: Mended) -> tuple[tuple[int, int], int]:
        best = mended.readings.best
        return best.cost.doubts, best.asides(self._edit.place)

    def _is_near(self, root: Reading) -> bool:
        """Whether it leaves at most one more Turn to be played than the unmended game does.

        Few edits play several Turns again, and no search could prove that one didn't.
        """
        ahead = self._edit.goal.turns_ahead
        unmended = ahead(self._account.state)
        return unmended is None or len(ahead(root.state) or ()) <= len(unmended) + 1

    def _reverted(self, reading: Reading) -> Iterator[Reading]:
        for fouls in self._touched(reading):
            yield self._ruled(reading, Revert(_spans(foul.action for foul in fouls)))

    def _put_back(self, reading: Reading) -> Iterator[Reading]:
        for fouls in self._touched(reading):
            before: dict[str, Value] = {}
            for foul in reversed(fouls):
                state = self._transcript.of(reading).state_before(foul.action)
                before |= {n: facts.read(state, n) for n in foul.facts if facts.exists(state, n)}
            if "order" in before:  # Whoever has gone idle since can't be put back in it.
                playing = {meeple.name for meeple in reading.state.active()}
                before["order"] = tuple(n for n in facts.names(before["order"]) if n in playing)
            mended = reading.then(self._edit.assigned(Set, reading.state, before))
            if mended.trail is not reading.trail:
                yield self._ruled(mended, Settle(_spans(foul.action for foul in fouls)))

    def _as_it_should_have_been(self, reading: Reading) -> Iterator[Reading]:
        """A wrong cell hides what play left there, so any value that was legal then mends it."""
        if reading is not self._account.readings.best:
            return
        for fouls in self._touched(reading):
            heard = next(j.heard for j in self._account.judgments() if j.place == fouls[0].place)
            if heard and all(foul.place == fouls[0].place for foul in fouls):
                (start, edit), wanted = heard, self._edit.goal.wanted
                now = {n: wanted[n] for foul in fouls for n in foul.facts & self._changed}
                names = self._transcript.of(reading).renamed_since(fouls[0].action)
                then = {n: now.get(renamed_fact(n, names), v) for n, v in edit.goal.wanted.items()}
                if legal_play(start, edit.showing(then, start.best.state)).readings:
                    mended = reading.then(self._edit.assigned(Set, reading.state, now))
                    yield self._ruled(mended, Settle(_spans(foul.action for foul in fouls)))

    def _paid(self, reading: Reading) -> Iterator[Reading]:
        for foul in self._transcript.of(reading).open_fouls():
            if "turn.owed" not in foul.rules:
                continue
            transcript = self._transcript.of(reading)
            used = {step.roll for step in transcript.steps}
            then = next(j.rolls for j in self._account.judgments() if j.place == foul.place)
            rolls = [r for r in dict.fromkeys((*then, *(self._edit.rolls or ()))) if r not in used]
            names = transcript.renamed_since(foul.action)
            rolls = [replace(roll, name=names.get(roll.name, roll.name)) for roll in rolls]
            edit = replace(self._edit, rolls=None if self._edit.rolls is None else rolls)
            state = transcript.state_before(foul.action)
            skipper = transcript.steps[foul.action - 1].taken.action.renamed(names)
            for steps in ways_to_pay(edit, state, skipper, self._changed):
                with suppress(MalformedError):
                    yield self._inserted(reading, steps, foul)

    def _inserted(self, reading: Reading, steps: Sequence[Step], foul: OpenFoul) -> Reading:
        for step in steps:
            late = replace(step.taken, action=Insert((foul.action - 1,), step.taken.action))
            reading = self._transcript.ruled(reading, replace(step, taken=late))
            lacks_roll = bool(step.assumed) and self._edit.rolls is not None and not step.roll
            reading = replace(
                reading,
                spent=reading.spent.union([step.roll.id] if step.roll else []),
                cost=reading.cost.plus(Cost(missing=lacks_roll, actions=1)),
            )
        return self._ruled(reading, Settle((foul.action,)))

    def _touched(self, reading: Reading) -> list[tuple[OpenFoul, ...]]:
        """The open fouls whose facts the edit changes: all, those of each revision, and each."""
        every = self._transcript.of(reading).open_fouls()
        fouls = [foul for foul in every if foul.facts & self._changed]
        together = (tuple(group) for _, group in groupby(fouls, attrgetter("place")))
        groups = dict.fromkeys((tuple(fouls), *together, *((foul,) for foul in fouls)))
        return list(groups) if fouls else []

    def _then_play(self, mended: Iterable[Reading], persist: bool) -> Mended | None:
        roots, roller = self._freeing(mended)
        if not roots:
            return None
        rolls = list(roller.on_offer) if roller and self._edit.rolls is not None else None
        edit = self._edit.showing(self._edit.goal.wanted, roots[0].state)
        play = (legal_play if persist else plain_play)(Readings(roots), replace(edit, rolls=rolls))
        self.ran_out |= persist and not (play.readings or play.disproved)
        return Mended(play.readings, roller) if play.readings else None

    def _freeing(self, mended: Iterable[Reading]) -> tuple[tuple[Reading, ...], Roller | None]:
        """Those readings and the roller, with the rolls of what was taken back free to be used."""
        roots, roller = list(mended), self._account.roller
        if roller is None or not roots:
            return tuple(roots), roller
        before = self._transcript.of(self._account.readings.best).rolls_in_use()
        kept = [self._transcript.of(root).rolls_in_use().keys() for root in roots]
        freed = {id: before[id] for ids in kept for id in before.keys() - ids}
        roots = [
            replace(root, spent=root.spent.difference(freed).union(freed.keys() & ids))
            for root, ids in zip(roots, kept, strict=True)
        ]
        return tuple(roots), roller.offering(freed.values())

    def _readings(self) -> Sequence[Reading]:
        return self._account.readings.widened.found[:MOST_READINGS]

    def _ruled(self, reading: Reading, ruling: Ruling) -> Reading:
        return self._transcript.ruled(reading, *self._edit.steps([ruling]))


def _search_key(root: Reading) -> object:
    """What a search from this reading depends on."""
    return replace(root.state, action=0), root.spent


def _spans(numbers: Iterable[int]) -> tuple[Reference, ...]:
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return tuple((span[0], span[-1]) if span[1:] else span[0] for span in spans)
