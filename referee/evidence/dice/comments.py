"""The rolls in one row of the Dice Roller: its commands, their results, and what each is for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....domain.board import COLOURS, Colour
from ....domain.rules.rounds import ORDER_DIE
from .rolls import Purpose, each_purpose, purpose_of, purpose_starts, says_turn_order

MOST_FACES = 20  # Of a `DICEn` that could be a Meeple's die.
_COLOURS: dict[str, Colour] = {colour: colour for colour in COLOURS}
_DIE = r"\bDICE ?(?P<sides>\d{1,9})\b|\{(?P<faces>[^{}]*)\}"
_COMMAND = re.compile(rf"(?i:{_DIE})|\bCOLOU?R\b")
_ROLLED = re.compile(
    rf"(?i)(?:{_DIE}|\bCOLOU?R\b(?! ?: ?\d)) ?: ?(?P<result>\d{{1,9}}|{'|'.join(COLOURS)})\b"
)
_NUMBERS = re.compile(r"\d{1,9}(?:(?: ?[,;+/&] ?| and | )\d{1,9})*")
_TOTAL = re.compile(r" ?(?:=|\(?total:?) ?\d+\)?$")
_FILLER = re.compile(r"(?i)^(?:[\s,;.&/|-]|\+(?! ?\d)|and\b)+(?!\d)|[\s,;:=-]+$")
_SPRINT = re.compile(r"(?i)sprint|\+ ?\d|\d ?sp\b")
_BREAKS = (r"[;|]", r"(?i)[,.&/]|\b(?:and|then)\b", r"(?<=\))")  # Between rolls, strongest first.


class Said(NamedTuple):
    """A roll as a row tells it, in the order of `Roll`'s own fields."""

    comment: str
    purpose: Purpose
    numbers: tuple[int, ...] = ()
    colour: Colour | None = None
    faces: str | None = None


class _Die(NamedTuple):
    """One command: the words before it, what it could give, and what it gave."""

    label: str
    sides: int
    faces: str
    result: str


def rolls_in(comment: str, result: str) -> list[Said]:
    """With no `result`, each result follows its command in the comment. Empty if none is found."""
    comment = " ".join(comment.split())
    result = _TOTAL.sub("", " ".join(result.lower().split())).strip("[]() .")
    if found := list(_ROLLED.finditer(comment)):
        return list(_commanded(comment, found, [each["result"].lower() for each in found]))
    results = [word for word in re.findall(r"\w+", result) if word != "and"]
    is_read = _NUMBERS.fullmatch(result) or (results and set(results) <= _COLOURS.keys())
    if not is_read:
        return []
    if len(found := list(_COMMAND.finditer(comment))) == len(results) and result not in _COLOURS:
        return list(_commanded(comment, found, results))
    words = re.sub(f"(?i){_DIE}", "", comment)
    if not results[0].isdecimal():
        purpose = purpose_of(words, 0)
        return [Said(comment, purpose, colour=_COLOURS[colour]) for colour in results]
    numbers = tuple(map(int, results))
    purpose, parts = purpose_of(words, len(numbers)), each_purpose(words)
    if purpose.verb == "round" or len(numbers) != 2 * len(parts) or len(parts) == 1:
        return [Said(comment, purpose, numbers)]
    pairs = zip(parts, numbers[::2], numbers[1::2], strict=True)
    return [Said(_trimmed(part), purpose_of(part, 2), (a, b)) for part, a, b in pairs]


def has_unread_command(comment: str) -> bool:
    """Whether some commands have their results beside them, and another has none that we know."""
    rest, read = _ROLLED.subn("", " ".join(comment.split()))
    return bool(read and re.search(f"(?i){_DIE}", rest))


def _commanded(comment: str, commands: list[re.Match[str]], results: list[str]) -> Iterator[Said]:
    groups: list[list[_Die]] = []
    end = 0
    for command, result in zip(commands, results, strict=True):
        sides = int(command["sides"] or 0)
        words = comment[end : command.start()]
        die = _Die(_trimmed(words), sides, _faces(command), result)
        end = command.end()
        if groups and _continues(groups[-1], die):
            groups[-1].append(die)
            continue
        if groups and _label(groups[0]):  # This player writes each purpose before its roll.
            late, own = _parted(_label(groups[-1]), words)
            last, die = groups[-1][-1], die._replace(label=_trimmed(own))
            groups[-1][-1] = last._replace(label=f"{last.label} {_trimmed(late)}".strip())
        groups.append([die])
    labels = list(map(_label, groups))
    if after := _trimmed(comment[end:]):
        if not labels[0]:  # This player writes each purpose after its roll.
            labels = [*labels[1:], after]
        elif _SPRINT.search(after) or not purpose_of(labels[-1], 2).verb:
            labels[-1] += f" {after}"
    for group, label in zip(groups, labels, strict=True):
        yield _said(group, label)


def _label(group: list[_Die]) -> str:
    return " ".join(filter(None, (die.label for die in group)))


def _parted(before: str, words: str) -> tuple[str, str]:
    """The words between two rolls, as Sprint for the first and the label of the second.

    `before` is the label of the first. Sprint that could be for either fixes no amount.
    """
    if not _SPRINT.search(words) or purpose_of(before, 2).verb != "move":
        return "", words
    head = words[: next(iter(purpose_starts(words)), len(words))]
    for pattern in _BREAKS:
        if cuts := list(re.finditer(pattern, head)):
            late, own = words[: cuts[-1].start()], words[cuts[-1].end() :]
            is_set_off = late.lstrip().startswith(",") and _SPRINT.search(before)
            return (late, own) if _SPRINT.search(late) and not is_set_off else ("", words)
    if not _SPRINT.search(head) or _SPRINT.search(before):
        return "", words
    own = words[len(head) :]
    if head.lstrip().startswith("+") or _SPRINT.search(own) or purpose_of(own, 2).verb == "draw":
        return head, own
    return "sprinting", f"{own} sprinting"


def _continues(group: list[_Die], die: _Die) -> bool:
    """Whether this die is part of the same roll as those before it."""
    first = group[0]
    if not (first.result.isdecimal() and die.result.isdecimal()):
        return False
    if _is_for_order(first):
        return (die.sides, die.faces) == (first.sides, first.faces)
    purpose = purpose_of(die.label, 2)
    is_another = purpose.verb and purpose != purpose_of(first.label, 2)
    return len(group) == 1 and not (is_another or _is_for_order(die))


def _is_for_order(die: _Die) -> bool:
    return die.sides == ORDER_DIE or (die.sides > MOST_FACES and says_turn_order(die.label))


def _said(group: list[_Die], label: str) -> Said:
    if colour := _COLOURS.get(group[0].result):
        return Said(label, purpose_of(label, 0), colour=colour)
    numbers = tuple(int(die.result) for die in group)
    if _is_for_order(group[0]):
        names = ", ".join(filter(None, (die.label for die in group)))
        listed = purpose_of(names, len(numbers)) if says_turn_order(names) else Purpose()
        if listed.verb != "round":
            listed = purpose_of(f"Turn order: {names}", len(numbers))
        return Said(names, listed, numbers)
    faces = [die.faces for die in group]
    dice = "/".join(faces) if len(faces) == 2 and all(faces) else None
    return Said(label, purpose_of(label, len(numbers)), numbers, faces=dice)


def _faces(command: re.Match[str]) -> str:
    if command["sides"] and int(command["sides"]) <= MOST_FACES:
        return ",".join(map(str, range(1, int(command["sides"]) + 1)))
    faces = (command["faces"] or "").replace(" ", "")
    return faces if re.fullmatch(r"\d{1,3}(,\d{1,3})*", faces) else ""


def _trimmed(words: str) -> str:
    return _FILLER.sub("", words).strip()
