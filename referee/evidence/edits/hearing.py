"""One revision, given the kindest verdict that the evidence allows."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import takewhile

from msgspec.structs import replace

from ....domain.events.taken import ActionTaken
from ....domain.rules.clerical import Idle, Set
from ....domain.rules.verbs import Move
from ....domain.words import abridged
from ..search.edit import Edit
from ..search.explain import LegalPlay, Readings, foul_play, legal_play, plain_play, turn_of
from ..search.goal import Goal
from ..search.readings import Reading, Step
from . import rows
from .account import Account, Judgment, ReadRevision, Verdict
from .changes import PageChange
from .corrections import Corrections, Mended
from .doubt import Departure, doubt_of, nearest_play
from .guesses import doubt_from_guesses
from .own_lines import OF_THE_RULES, TIMED, OwnLines
from .own_rulings import Rulings
from .transcript import Transcript

_A_VOTE = re.compile(r"(?i)\bcfjs?\b|calls? for judge?ments?|proposal")


@dataclass(frozen=True)
class Inquiry:
    """What all the hearings of one history share. `places` are the revisions' so far, by id."""

    own: OwnLines
    has_rolls: Callable[[ReadRevision], bool]
    places: dict[int, int] = field(default_factory=dict)
    transcript: Transcript = field(default_factory=Transcript)
    rounds: set[int] = field(default_factory=set)  # Of any account, even one that was given up.

    @property
    def rulings(self) -> Rulings:
        return Rulings(self.own.rulings, self.transcript, self.places, self.rounds)


class Hearing:
    """Asks what leads from an account to a revision. Each answer is the account after it."""

    def __init__(self, inquiry: Inquiry, account: Account, revision: ReadRevision) -> None:
        assert revision.page
        self._inquiry, self._revision = inquiry, revision
        self._due = list(inquiry.own.due(account.lines_merged, revision.time))
        values_before = account.state.rules.values
        account = self._with_own_lines(account, TIMED if account.page else OF_THE_RULES)
        for rename in rows.renamings(account, rows.under_new_names(revision.page, account)):
            step = Step(revision.place, ActionTaken(rename, revision.time))
            account = rows.with_lines(account, [step])
        page, state = rows.under_new_names(revision.page, account), account.state
        self._change = change = PageChange(account, page, values_before)
        since = account.time if account.in_gap or revision.after_gap else None
        clerical = rows.clerical(state, page)
        if state.rules.reads_now:
            clerical += rows.noticing(state, page, revision.time)
            if not since:  # So that what is offered and owed is as at the edit's time.
                found = (
                    replace(r, state=r.state.at(revision.time)) for r in account.readings.found
                )
                account = replace(account, readings=replace(account.readings, found=tuple(found)))
        roller = account.roller and account.roller.at(
            revision.time, (*state.meeples, *page.meeples), account.former_names, since
        )
        self._account, self._page = replace(account, roller=roller), page
        leaving = frozenset(line.name for line in clerical if isinstance(line, Idle))
        self._edit = Edit(
            revision.place,
            revision.time,
            rows.meeple_of(revision.editor, page, account.former_names),
            Goal(change.wanted, state, leaving),
            clerical,
            list(roller.on_offer) if roller and inquiry.has_rolls(revision) else None,
            account.founders,
            since,
        )
        self._corrections = Corrections(inquiry.transcript, self._account, self._edit, change.facts)

    @property
    def changed(self) -> set[str]:
        """The facts that differ from the page before."""
        return self._change.facts

    @property
    def ran_out(self) -> bool:
        """Whether a search for legal play ended with no answer either way."""
        answered = self._change.unread or self._play.readings or self._play.disproved
        return not answered or self._corrections.ran_out

    def is_plainly_legal(self) -> bool:
        """Whether legal play is found at once. Proving that there is none costs far more."""
        if not (self._account.page and (self.changed or self._edit.clerical)):
            return True
        return not self._change.unread and self._plain_play.readings is not None

    def mends(self) -> bool:
        """Whether it is accepted, carries out a ruling or plainly mends a foul."""
        accepted = self._revision.id in self._inquiry.own.accepted_revisions
        return bool(accepted or self._ruled or self._plain_mending)

    def innocent(self) -> Account | None:
        """The account with a verdict that neither accuses nor leaves a doubt, if there is one."""
        account, edit = self._account, self._edit
        if account.page is None:
            return self._opening()
        if not (self.changed or edit.clerical or self._change.unread):
            renamed = any(account.readings.best.steps_of(edit.place))
            return self._conclude("legal" if renamed else "unchanged", account.readings)
        if self._revision.id in self._inquiry.own.accepted_revisions:
            return self._conclude("correction", self._as_shown(), weak=not self._play.readings)
        ruled, unread = self._ruled, self._change.unread
        replayed = ruled and not unread and self._play.readings
        # Play that a ruling takes back can be played again, so the shorter story is the true one.
        if ruled and not (replayed and _length(replayed) < _length(ruled.readings)):
            return self._conclude("correction", ruled)
        if unread:
            return None
        legal = None if self._is_plainly_mended() else self._play.readings
        if legal and legal.best.cost.doubts <= account.readings.best.cost.doubts:
            return self._conclude("legal", legal)
        if (undone := self._corrections.by_undoing(self._page)) and not (legal and undone.is_open):
            return self._conclude("undo", undone, weak=True)
        mended = self._mended
        if mended and not (legal and legal.best.cost.doubts <= mended.readings.best.cost.doubts):
            return self._conclude("correction", mended)
        return self._conclude("legal", legal) if legal else self._as_one_long_edit()

    def verdict(self, unsure: bool = False) -> Account:
        """The account with any verdict. With `unsure`, that is never `foul`."""
        if account := self.innocent():
            return account
        account, edit, change = self._account, self._edit, self._change
        if change.unread:
            reason = f"changes what can't be read: {abridged(change.unread)}"
            return self._conclude("undecided", self._as_shown(), reason=reason)
        told = foul_play(account.readings, edit)
        doubt: str | None
        if _A_VOTE.search(self._revision.summary):
            doubt = "says that it carries out a vote, and no ruling on file gives this page"
        elif self._follows_a_ruling(told.best):
            doubt = "carries out some of a pending ruling, but doesn't give the page that it orders"
        elif change.returning:
            doubt = f"shows {abridged(change.returning)} again, after play that can't be followed"
        elif unsure or self.ran_out:
            doubt = "could not be followed to the end"
        else:
            transcript = self._inquiry.transcript
            doubt = doubt_from_guesses(account, transcript, edit, self.changed, told.best)
            doubt = doubt or doubt_of(
                edit, account.state, told.best, account.time, account.departures
            )
            doubt = doubt or change.hidden_cause(edit)
        if doubt:
            reason = f"{doubt}. {nearest_play(told.best, edit.place)}"
            return self._conclude("undecided", self._as_shown(), reason=reason)
        return self._conclude("foul", told)

    @cached_property
    def _plain_play(self) -> LegalPlay:
        return plain_play(self._account.readings, self._edit)

    @cached_property
    def _play(self) -> LegalPlay:
        plain = self._plain_play
        if plain.readings or (plain.disproved and not self._edit.since):
            return plain
        return legal_play(self._account.readings, self._edit)

    @cached_property
    def _ruled(self) -> Mended | None:
        return self._corrections.by_ruling(self._inquiry.rulings)

    @cached_property
    def _plain_mending(self) -> Mended | None:
        return self._corrections.by_hand(persist=False)

    @cached_property
    def _mended(self) -> Mended | None:
        plain = self._plain_mending
        if plain and not plain.readings.best.asides(self._edit.place):
            return plain
        return self._corrections.by_hand(persist=True) or plain

    def _is_plainly_mended(self) -> bool:
        """Whether a correction is found at once, and guesses less than any play that is."""
        play, place = self._plain_play.readings, self._edit.place
        if play and not play.best.guesses(place):
            return False
        mended = self._plain_mending and self._plain_mending.readings.best
        if not mended or mended.cost.doubts > self._account.readings.best.cost.doubts:
            return False
        return not play or mended.guesses(place) < play.best.guesses(place)

    def _follows_a_ruling(self, told: Reading) -> bool:
        """Whether a pending ruling orders a cell that is `told` as wrong, or most of the edit."""
        pending, wanted = self._inquiry.rulings.pending(self._account), self._change.wanted
        changes = (each for waiting in pending for each in waiting.changes)
        ordered = {c.fact for c in changes if c.fact in self.changed and wanted[c.fact] == c.to}
        seen = (line.fact for line in told.seen(self._edit.place))
        return not ordered.isdisjoint(seen) or len(ordered) > len(self.changed - ordered)

    def _opening(self) -> Account:
        readings = self._account.readings.then(self._edit.steps(self._edit.clerical))
        roller = self._account.roller
        if roller and self._edit.time:  # What was rolled by then is on the page already.
            roller = roller.without(lambda _: True)
        self._account = replace(self._account, roller=roller, founders=self._page.meeples)
        account = self._conclude("opening", readings)
        unseen = Readings((replace(account.readings.best, unseen=True),))
        # Until now there was nobody to `set` anything for.
        late = set(TIMED).difference(OF_THE_RULES)
        return self._with_own_lines(replace(account, readings=unseen), late, self._edit.time)

    def _as_one_long_edit(self) -> Account | None:
        """When a fact can be read again, the play since it last could is sought afresh."""
        start = self._change.last_read
        if start is None or start.judgment is None:
            return None
        since = start.judgment.place
        between = takewhile(lambda judgment: judgment.place > since, self._account.judgments())
        if any(judgment.verdict in ("foul", "undo", "correction") for judgment in between):
            return None
        start = replace(start, judgment=self._account.judgment, in_gap=True, last_read={})
        return Hearing(self._inquiry, start, self._revision).innocent()

    def _as_shown(self) -> Readings:
        """The facts `set` as the page has them."""
        state, edit = self._account.state, self._edit
        reading = self._account.readings.best
        if edit.goal.last_round != state.round and state.order and edit.goal.order == state.order:
            # Only a change of order begins a Turn, and the page's order is last round's too.
            reading = reading.then(edit.steps([Set("order", ())]))
        return Readings((edit.forced(reading, Set),))

    def _conclude(
        self, verdict: Verdict, found: Readings | Mended, weak: bool = False, reason: str = ""
    ) -> Account:
        """The account with this verdict on the revision, and those readings of it."""
        account, edit, before = self._account, self._edit, self._account.state
        mended = found if isinstance(found, Mended) else Mended(found, account.roller)
        readings = mended.readings
        readings = readings.then(edit.assigned(Set, readings.best.state, self._change.new))
        roller, new_turn = mended.roller, turn_of(readings.best.state) != turn_of(before)
        if roller and new_turn and verdict != "undo":
            spent = frozenset.intersection(*(reading.spent for reading in readings.found))
            roller = roller.after_turn(before, readings.best.state, spent, edit.time)
        weak |= any(map(self._may_be_half_a_move, readings.best.steps_of(edit.place)))
        doubts = sum(readings.best.cost.doubts) - sum(account.readings.best.cost.doubts)
        judgment = Judgment(
            edit.place,
            verdict,
            account.judgment,
            edit.editor,
            self._page.fingerprint,
            account.roller.on_offer if account.roller else (),
            needs_ruling=mended.is_open or verdict == "undecided",
            spans_turns=new_turn,
            reason=reason,
            heard=(account.readings, edit) if verdict in ("foul", "undecided") else None,
        )
        departures = {name: Departure(name, before, edit.goal) for name in edit.goal.leaving}
        after = replace(
            account,
            roller=roller,
            readings=readings,
            judgment=judgment,
            page=self._page,
            time=edit.time,
            in_gap=False,
            weakness=account.weakness + max(doubts, weak),
            lines_merged=account.lines_merged + len(self._due),
            rulings_done=account.rulings_done.union(mended.rulings),
            departures=account.departures | departures,
            last_read=self._change.still_unread,
        )
        return self._inquiry.rulings.without_waiting(after, edit)

    def _may_be_half_a_move(self, step: Step) -> bool:
        """Whether this step may only be Sprint that was saved apart from its move."""
        action, current = step.taken.action, self._account.state.current
        if action.actor and self.changed == {f"{current}.sprint"}:
            return True
        if isinstance(action, Move):
            stayed = f"{action.meeple}.{action.token}.position" not in self.changed
            return stayed and bool(step.assumed and action.sprint)
        return bool(step.actors) and action.actor == self._edit.editor == current

    def _with_own_lines(
        self, account: Account, verbs: Container[str], time: datetime | None = None
    ) -> Account:
        """Merge in those of the referee's lines that are due, and have one of these verbs."""
        for line in (line for line in self._due if line.verb in verbs):
            taken = self._inquiry.own.read(line, account.state)
            account = rows.with_lines(
                account, [Step(None, replace(taken, time=time or taken.time))]
            )
        return account


def _length(readings: Readings) -> tuple[tuple[int, int], int]:
    return readings.best.cost.doubts, readings.best.cost.actions
