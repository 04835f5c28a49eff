"""A limit of once a UTC date, or once a week from Monday, for each Meeple."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from ...events.base import Event
from ...events.meeple import VerbDayUsed
from ...events.taken import ActionTaken
from ...meeple import Meeple
from ...table import Table
from ..articles import Condition, RuleText, Why
from ..verb import Verb

PERIODS = {"day": "once a UTC day", "week": "once a week, from Monday (UTC)"}


def limited(verb: Verb, action: int) -> Verb:
    """The verb with the condition `VERB.limit`, and a record of each day on which it is used."""
    name, earlier, weekly = verb.name, verb.effects, verb.limit == "week"

    def check(asked: Any, state: Table, me: Meeple, time: datetime | None) -> Why:
        for day in _period(time.date(), weekly) if time else ():
            if (name, day) in me.verb_days:
                return f"they have already used {name} {'that week, ' * weekly}on {day} (UTC)"
        return None

    def effects(asked: Any, state: Table, me: Meeple, taken: ActionTaken) -> list[Event]:
        used = [VerbDayUsed(me.name, name, taken.time.date())] if taken.time else []
        return [*earlier(asked, state, me, taken), *used]

    article = RuleText(f"A Meeple uses {name} {PERIODS[verb.limit]}.", (f"E:{action}",))
    condition = Condition(f"{name}.limit", article, check, timed=True, enacted=action)
    return replace(verb, declared=(condition, *verb.declared), effects=effects)


def _period(day: date, weekly: bool) -> list[date]:
    if not weekly:
        return [day]
    monday = day - timedelta(day.weekday())
    return [monday + timedelta(n) for n in range(min(6, (date.max - monday).days) + 1)]
