"""Who has a row on the page: joining, idling, and changing one's name."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from ....domain import facts
from ....domain.action import Action
from ....domain.events.base import Value
from ....domain.events.meeple import MeepleJoined
from ....domain.events.taken import ActionTaken
from ....domain.notation.names import Roster
from ....domain.rules.clerical import Idle, Join, Note, Rename, Unidle
from ....domain.rules.decide import decide
from ....domain.rules.ruleset import Ruleset
from ....domain.state import State
from ..page.reader import Page
from ..search.readings import Step
from .account import Account


def clerical(state: State, page: Page) -> list[Action]:
    """The lines for the rows that came and went. Those in the order came before its round."""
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


def noticing(state: State, page: Page, time: datetime | None) -> list[Action]:
    """A `note`, if the page's winners are those whom time alone has made so."""
    if state.winners or not (state.rules.victory and page.facts.get("winners")):
        return []
    after = state.after(decide(state, ActionTaken(Note(), time)))
    return [Note()] if after.winners == page.facts["winners"] else []


def renamings(account: Account, page: Page) -> Iterator[Rename]:
    """A `rename` for each new row that is an old one under another name."""
    was, state = account.page, account.state
    gone = [name for name in was.meeples if name not in page.meeples] if was else []
    for new in (name for name in page.meeples if gone and name not in state.meeples):
        assert was
        row, newcomer = _row(page, new), state.after([MeepleJoined(new, "blue-white")])
        is_fresh = all(
            part == ".dice" or facts.read(newcomer, new + part) == value
            for part, value in row.items()
        )
        order, old_order = (facts.names(p.facts.get("order", ())) for p in (page, was))
        for old in gone:
            in_place = was.meeples.index(old) == page.meeples.index(new)
            same = _row(was, old) == row
            # One who joins has the starting values, and waits for the next round.
            if is_fresh:
                is_them = same and (new in order if old in old_order else in_place)
            else:
                is_them = same or in_place
            if is_them:
                gone.remove(old)
                yield Rename(old, new)
                break


def _row(page: Page, name: str) -> dict[str, Value]:
    own = (fact for fact in page.facts if fact.startswith(f"{name}."))
    return {fact.removeprefix(name): page.facts[fact] for fact in own}


def with_lines(account: Account, steps: Sequence[Step]) -> Account:
    """The account after lines that hold under every reading. Its page follows any `rename`."""
    account = replace(account, readings=account.readings.then(steps))
    for step in steps:
        if isinstance(rename := step.taken.action, Rename):
            new = {rename.old: rename.new}
            former = {old: new.get(now, now) for old, now in account.former_names.items()} | new
            account = replace(
                account,
                page=account.page and _called(account.page, new, account.state.rules),
                founders=tuple(new.get(name, name) for name in account.founders),
                former_names={old: now for old, now in former.items() if old != rename.new},
                renamed_by_referee=account.renamed_by_referee.union(
                    new if step.revision is None else ()
                ),
            )
    return account


def under_new_names(page: Page, account: Account) -> Page:
    """The page as it will be once it has caught up with the referee's `rename` lines."""
    late = yet_to_be_renamed(page, account)
    return _called(page, late, account.state.rules) if late else page


def yet_to_be_renamed(page: Page, account: Account) -> dict[str, str]:
    """Each name that the page still uses after the referee's `rename`, with the new one."""
    return {
        old: new
        for old, new in account.former_names.items()
        if old in page.meeples and new not in page.meeples and old in account.renamed_by_referee
    }


def renamed_fact(fact: str, names: Mapping[str, str]) -> str:
    old = next((old for old in names if fact.startswith(f"{old}.")), "")
    return names.get(old, old) + fact.removeprefix(old)


def renamed_value(fact: str, value: Value, names: Mapping[str, str], rules: Ruleset) -> Value:
    try:
        return facts.renamed(value, names) if rules.fact(fact).tracked.holds else value
    except KeyError:  # The page has a value that isn't in force.
        return value


def _called(page: Page, names: Mapping[str, str], rules: Ruleset) -> Page:
    return replace(
        page,
        meeples=tuple(names.get(name, name) for name in page.meeples),
        idle=frozenset(names.get(name, name) for name in page.idle),
        facts={
            renamed_fact(n, names): renamed_value(n, v, names, rules) for n, v in page.facts.items()
        },
        unread={renamed_fact(name, names): text for name, text in page.unread.items()},
    )


def meeple_of(editor: str | None, page: Page, former_names: Mapping[str, str]) -> str | None:
    """The editor's name as their row spells it, if they have one."""
    if editor is None:
        return None
    former = Roster(former_names).find(editor)
    return Roster(page.meeples).find(editor) or former_names.get(former or "", editor)
