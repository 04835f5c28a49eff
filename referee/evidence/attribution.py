"""Who coloured a Square, where no roll says. Each Meeple has one a day, so it is a matching."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from ...domain.rules.verbs import Colour
from .readings import Step


def attributed(
    steps: Sequence[Step], reverted: Collection[int], loose: Collection[int]
) -> list[Step]:
    """The steps with their colours shared out. `loose` are the revisions that span Turns.

    A colour that is left over stays a foul only if no other account of the day could spare it.
    Otherwise it loses its time, since it may have been anyone's.
    """
    result = list(steps)
    days: defaultdict[date, dict[int, Sequence[str]]] = defaultdict(dict)
    for place, step in enumerate(steps):
        if isinstance(action := step.taken.action, Colour) and step.taken.time:
            days[step.taken.time.date()][place] = (action.meeple, *step.actors)
    for colours in days.values():
        day = dict(sorted(colours.items(), key=lambda item: bool(steps[item[0]].actors)))
        given = _matched(day)
        at_best = {
            place: names
            for place, names in day.items()
            if place + 1 not in reverted and not (names[1:] and steps[place].revision in loose)
        }
        spared = len(_matched(at_best)) == len(at_best)
        for place in (place for place in day if steps[place].actors):
            taken = steps[place].taken
            if place in given:
                taken = replace(taken, action=replace(taken.action, meeple=given[place]))
            elif spared:
                taken = replace(taken, time=None)
            result[place] = replace(steps[place], taken=taken)
    return result


def _matched(choices: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """As many as can be, each with a Meeple of its own. Earlier ones change only if they must."""
    holders: dict[str, int] = {}

    def seat(place: int, tried: set[str]) -> bool:
        for name in sorted(choices[place], key=holders.__contains__):
            if name not in tried:
                tried.add(name)
                if name not in holders or seat(holders[name], tried):
                    holders[name] = place
                    return True
        return False

    for place in choices:
        seat(place, set())
    return {place: name for name, place in holders.items()}
