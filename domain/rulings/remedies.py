"""Which rulings an action can take, each as a line for a referee to finish."""

from contextlib import suppress

from ..errors import MalformedError
from ..notation import writer
from .actions import Amend, Insert, Overturn, Revert, Settle, Uphold
from .edits import edit
from .history import History


def remedies(history: History, number: int) -> dict[str, str]:
    script, target = history.script, (number,)
    cue = script.worded(script.number(number))
    action = cue.taken.action
    said = writer.phrase(action, lambda name: script.name_now(name, cue.worded or number))
    drafts = [
        (Uphold(target), ""),
        (Settle(target), ""),
        (Revert(target), ""),
        (Amend(target, action), f" {said}"),
        (Insert(target, action), " "),
        (Overturn(target), ""),
    ]
    lines = {}
    for ruling, rest in drafts:
        with suppress(MalformedError):
            if edit(script, ruling, history.state.rules).ruled:
                lines[ruling.verb] = f"{ruling.verb} {number}{rest}"
    return lines
