"""The words of a Call for Judgment that asks for a ruling: its title, reason and changes."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ...domain import facts
from ...domain.entry import Entry
from ...domain.events.base import Value
from ...domain.events.verdicts import ActionRestored, Ruled
from ...domain.rules.clerical import Seen
from ...domain.rules.findings import deed_text
from ...domain.rules.rulebook import articles
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.tracked import Fact
from ...domain.rulings.actions import Amend, Insert, Ruling
from ...domain.rulings.fallout import Fallout
from ...domain.rulings.history import History
from ...domain.rulings.references import spelled
from ...domain.state import State
from ...domain.words import abridged, counted, dated, listed, spoken
from ...projections.board import hidden
from ...projections.changes import Change
from .fouls import MOST_FOULS, foul_in_words, revision_of


def title(history: History, ruling: Ruling, fallout: Fallout) -> str:
    """Such as "Revert Bob's paint in revision 12"."""
    verb, targets = ruling.verb.capitalize(), _targets(history, fallout)
    if isinstance(ruling, Insert) and (after := fallout.edit.inserts_after):
        owner = f"{ruling.line.actor}'s" if ruling.line.actor else "a"
        return f"{verb} {owner} {ruling.line.verb} {_place(history.entries[after - 1], 'after')}"
    if not targets:
        return f"{verb} {listed(map(spelled, ruling.targets))}"
    if len(targets) > 1:
        return f"{verb} {_places(targets)}"
    action = history.action(targets[0].number)
    owner = f"{action.actor}'s" if action.actor else "the"
    deed = "tracker's error" if isinstance(action, Seen) else action.verb
    return f"{verb} {owner} {deed} {_place(targets[0], 'at')}"


def reason(history: History, ruling: Ruling, fallout: Fallout) -> str:
    """What was done, the rules that it broke, what should have been, and what was built on it."""
    entries = history.entries
    cured = [entries[number - 1] for number in fallout.cured] if isinstance(ruling, Insert) else []
    targets = _targets(history, fallout) + cured
    told = sorted(targets, key=lambda entry: not _is_foul(history, entry))[:MOST_FOULS]
    said = [_account(history, entry) for entry in told]
    said += [f"There are {len(targets) - len(told):,} more."] * (len(targets) > len(told))
    broken = (rule for e in told if e.foul and _is_foul(history, e) for rule in e.foul.rules)
    texts = rules_in_words(history.state.rules, broken)
    said += [f'The rule {rule} says: "{text}"' for rule, text in texts.items()]
    if isinstance(ruling, Amend):
        said.append(f"It should have been: {ruling.instead.deed()}.")
    if isinstance(ruling, Insert):
        said.append(f"This was left out: {ruling.line.deed()}.")
    return " ".join(said + consequence(entries, fallout.falls))


def consequence(entries: Sequence[Entry], falls: Collection[int]) -> list[str]:
    """A sentence on the later actions that would fall, if there are any."""
    if not falls:
        return []
    fallen = _places([entries[number - 1] for number in falls])
    return [f"This also takes back {counted(len(falls), 'later action')}; see {fallen}."]


def rules_in_words(rules: Ruleset, ids: Iterable[str]) -> dict[str, str]:
    """The text of each of those rules that is still in force."""
    known = articles(rules)
    return {id: known[id].text for id in ids if id in known}


def corrections(fallout: Fallout, changes: Iterable[Change]) -> list[str]:
    """A sentence for each thing that the ruling changes."""
    before, after = fallout.actual, fallout.ruled
    joiners = (name for name in after.meeples if name not in before.meeples)
    leavers = (name for name in before.meeples if name not in after.meeples)
    repealed = (e for e in before.rules.enactments if e not in after.rules.enactments)
    left_out = hidden(after.rules)
    kept = ((after.rules.fact(c.fact), c.to) for c in changes if facts.exists(after, c.fact))
    return [
        *(f"{name} is considered to have joined." for name in joiners),
        *(sentence(fact, value) for fact, value in kept if fact.kind not in left_out),
        *(f"{name} is considered never to have joined." for name in leavers),
        *(f"Repeal the amendment {enactment.name}." for enactment in repealed),
        *_resumption(before, after),
    ]


def sentence(fact: Fact, value: Value) -> str:
    if fact.kind == "claimed":
        return (
            f"{fact.owner} is considered {'' if value else 'never '}to have claimed the Royal Hand."
        )
    return f"Set {fact.subject()} to {'nobody' if value is None else spoken(value)}."


def _resumption(before: State, after: State) -> Iterator[str]:
    turn = after.turn
    if after.current is not None and (before.current, before.turn) != (after.current, turn):
        taken = f"having taken {listed(turn.used)}" if turn.used else "with no action yet taken"
        yield f"{after.current}'s Turn resumes in Phase {turn.phase}, {taken}."


def _targets(history: History, fallout: Fallout) -> list[Entry]:
    ruled = (event for event in fallout.edit.ruled if isinstance(event, Ruled))
    return [history.entries[e.action - 1] for e in ruled if not isinstance(e, ActionRestored)]


def _is_foul(history: History, entry: Entry) -> bool:
    return bool(entry.foul) and history.standing.status.get(entry.number) != "amended"


def _account(history: History, entry: Entry) -> str:
    revision, time = revision_of(entry), entry.taken.time
    where = f"Revision {revision}" if revision else f"Action {entry.number}"
    who = f", by {entry.taken.by}" if revision and entry.taken.by else ""
    when = f", {dated(time, in_full=True)}" if time else ""
    if entry.foul and _is_foul(history, entry):
        return f"{where}{who}{when}: {foul_in_words(entry, entry.foul, history.entries)}"
    return f"{where}{who}{when}: {deed_text(history.action(entry.number).deed())}."


def _place(entry: Entry, preposition: str) -> str:
    revision = revision_of(entry)
    return f"in revision {revision}" if revision else f"{preposition} action {entry.number}"


def _places(entries: Sequence[Entry]) -> str:
    """Their revisions if each has one, and otherwise their numbers."""
    revisions = list(dict.fromkeys(map(revision_of, entries)))
    noun = "revision" if all(revisions) else "action"
    numbers = revisions if all(revisions) else [entry.number for entry in entries]
    return f"{noun}{'s' * (len(numbers) > 1)} {abridged(numbers)}"
