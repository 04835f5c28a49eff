"""One line of a transcript, read as the action that it asks for."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress

from msgspec.structs import replace

from ..actions import VERBS, Action, Amend, AnyMeepleAction
from ..actions.rulings import RULINGS
from ..entry import ActionTaken
from ..errors import MalformedError, quote, unknown
from ..limits import MAX_LINE
from . import lexer, names, verbs
from .arguments import Arguments
from .times import take_time, unreadable

_MISTAKEN_WORDS = 4  # At the start of a note, that might be arguments.
_REMEMBERED = 20_000
_NUMBERED = re.compile(r"\d+[.)]")
_PLAIN_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
# A phrase with no name in it, so that it means the same whoever says it.
_PLAIN_PHRASE = re.compile(
    r"[a-z]{3,8}(?: (?:small|medium|big))?(?: \d{1,3}){0,3}(?: sprint \d)?(?: halt)?"
    r"|colour \d{1,3} [a-z]{3,9}",
    re.ASCII,
)


class Reader:
    """Reads the lines of one game in order. Reading a line changes nothing, so a bad one leaves
    no trace: `meeples` is the game's own, and grows only when a `join` is taken.

    `amender` says whose action an `amend` replaces. `doubts` gathers what may have been misread.
    """

    def __init__(self, meeples: Collection[str], amender: Callable[[int | str], str]) -> None:
        self.doubts: list[str] = []
        self._meeples = meeples
        self._amender = amender
        # Games repeat themselves, line for line (`Ann: end`) and from one Meeple to the next.
        self._bodies: dict[str, ActionTaken] = {}
        self._phrases: dict[str, AnyMeepleAction] = {}
        self._learn_names()

    def _learn_names(self) -> None:
        self.roster = names.Roster(self._meeples)
        self._known = len(self._meeples)
        self._plain_names = set(filter(_PLAIN_NAME.fullmatch, self.roster))
        self._bodies.clear()  # A new name can change what a spelling means.

    def read(self, line: str) -> ActionTaken | None:
        """None for a blank line or a comment. A roll may be left out."""
        if len(self._meeples) != self._known:
            self._learn_names()
        if taken := self._bodies.get(line) or self._ordinary(line):
            return taken
        if len(line) > MAX_LINE:
            raise MalformedError(f"the line is over the limit of {MAX_LINE:,} characters")
        label, line = None, lexer.plain_spaces(line)
        if not line[:1].isalnum() or _NUMBERED.match(line):
            bulleted, line = line, lexer.strip_bullet(line)
            if ">" in bulleted.removesuffix(line) and line[:1] not in ("", "#"):
                self.doubts.append(
                    "this line is quoted with >, and is played all the same; "
                    "if it only repeats an earlier one, put # before it"
                )
        if line[:1] == "@":
            label, line = _take_label(line)
        time, line = take_time(line)
        taken = self._bodies.get(line) or self._ordinary(line) or self._body(line, bool(time))
        if not (label or time):
            return taken
        if taken is None:
            raise MalformedError("a label or a time needs an action after it, on the same line")
        return ActionTaken(taken.action, time, taken.by, taken.note, label)

    def _ordinary(self, text: str) -> ActionTaken | None:
        """A shortcut past the lexer, for a line that has nothing for it to do."""
        meeple, _, phrase = text.partition(": ")
        if meeple not in self._plain_names:
            return None
        if action := self._phrases.get(phrase):
            action = replace(action, meeple=meeple)
        elif _PLAIN_PHRASE.fullmatch(phrase):
            action = self.meeple_action(meeple, phrase.split())
        else:
            return None
        taken = ActionTaken(action)
        if len(self._bodies) < _REMEMBERED:
            self._bodies[text], self._phrases[phrase] = taken, action
        return taken

    def _body(self, text: str, timed: bool) -> ActionTaken | None:
        words, note, dash, comment = lexer.split(text)
        if not words:
            if text.strip()[:1] in ("", "#"):
                return None
            raise MalformedError("there is no action here; put # before a line that is a comment")
        by = None
        if len(words) > 2 and words[-2].lower() == "by" and type(words[-2]) is str:
            by = self.roster.find(words[-1]) or names.checked(words[-1])
            del words[-2:]
        if words[0].lower() in RULINGS and comment[1:2].isdigit():
            raise MalformedError("# begins a comment; write an action's number without it")
        self._refuse_a_stamp(words, text, timed)
        cut_short = _cut_short(text, comment)
        try:
            action = self._action(words)
        except MalformedError as error:
            raise MalformedError(f"{error}. {cut_short}" if cut_short else str(error)) from None
        taken = ActionTaken(action, None, by, note)
        if cut_short:
            self.doubts.append(cut_short)
        elif note and self._reads_as_arguments(words, note, dash, action):
            self.doubts.append(
                f"{quote(note)} is read as a note, and changes nothing; "
                f"if it is part of the action, take out the {dash}"
            )
        elif len(self._bodies) < _REMEMBERED and type(action) is not Amend:
            self._bodies[text] = taken
        return taken

    def _reads_as_arguments(self, words: list[str], note: str, dash: str, action: Action) -> bool:
        """After `--`, the whole note must; after a mere dash, its first words will do."""
        said = note.replace(",", " ").rstrip(".").split(maxsplit=_MISTAKEN_WORDS)
        for count in range(1 if dash != "--" else len(said), min(len(said), _MISTAKEN_WORDS) + 1):
            with suppress(MalformedError):
                if self._action([*words, *said[:count]]) != action:
                    return True
        return False

    def _refuse_a_stamp(self, words: list[str], text: str, timed: bool) -> None:
        """What stands before the action, and is no Meeple, may be a time that we can't read."""
        names_a_meeple = words[1:2] == [":"] and not words[0][:1].isdigit()
        if names_a_meeple or words[0].lower() in VERBS or self.roster.find(words[0]):
            return
        for place, word in enumerate(words[1:12], 1):
            is_actor = words[place + 1 : place + 2] == [":"] and self.roster.find(word)
            if is_actor or word.lower() in (*verbs.OF_THE_REFEREE, "amend"):
                before = text[: text.rfind(word) if is_actor else text.find(word)].strip()
                if timed and re.fullmatch("[A-Z]{2,5}", before):
                    raise MalformedError(
                        f"if {before} is a time zone, write it as an offset, such as -05:00"
                    )
                if timed or re.search(r"(?i)\d|day\b", before):
                    raise MalformedError(unreadable(before))
                return

    def _action(self, words: list[str]) -> Action:
        if len(words) > 1 and words[1] == ":" and type(words[1]) is str:
            if not self.roster and words[2:3] and words[2].lower() not in VERBS:
                raise MalformedError(self._no_such_line(words))
            return self.meeple_action(self.roster.name(words[0]), words[2:])
        verb = words[0].lower()
        if verb == "amend":
            return self._amend(Arguments(words[1:], self.roster, verbs.AMEND_USAGE))
        if verb not in verbs.OF_THE_REFEREE:
            raise MalformedError(self._no_such_line(words))
        if verb == "round" and words[1:2] and words[1].isdigit() and not self.roster.find(words[1]):
            raise MalformedError("`round` lists Meeples; if this is a heading, put # before it")
        usage, grammar = verbs.OF_THE_REFEREE[verb]
        arguments = Arguments(words[1:], self.roster, usage)
        action = grammar(arguments)
        arguments.finish()
        return action

    def meeple_action(self, meeple: str, words: list[str]) -> AnyMeepleAction:
        if not words:
            raise MalformedError(
                f"a verb is missing for {meeple}; in a shell, quote the whole line"
            )
        verb = words[0].lower()
        verb = verbs.SYNONYMS.get(verb, verb)
        if verb not in verbs.OF_A_MEEPLE:
            if verb in VERBS:
                raise MalformedError(f"{verb} is no Meeple's action; to credit one, add `by NAME`")
            raise MalformedError(unknown("verb", words[0], VERBS))
        usage, grammar = verbs.OF_A_MEEPLE[verb]
        arguments = Arguments(words[1:], self.roster, usage)
        action = grammar(meeple, arguments)
        arguments.finish()
        return action

    def _amend(self, arguments: Arguments) -> Amend:
        target = verbs.reference(arguments.word("an action"))
        if isinstance(target, tuple):
            raise MalformedError("amend takes one action, not a range")
        instead = self.meeple_action(self._amender(target), arguments.rest())
        if instead.unrolled:
            raise MalformedError("an amendment gives its own roll; nothing is rolled for it")
        return Amend((target,), instead)

    def _no_such_line(self, words: list[str]) -> str:
        first = words[0].lower()
        if verbs.SYNONYMS.get(first, first) in verbs.OF_A_MEEPLE:
            return f"{quote(first)} needs its Meeple before it, as in `Ann: {first}`"
        if ":" in words and self.roster.find(name := " ".join(words[: words.index(":")])):
            return f'put a name of several words in quotes: "{name}"'
        if self.roster.find(words[0]):
            return f"a colon is missing after {quote(words[0])}"
        if words[0][:1].isdigit():
            return unreadable(" ".join(words[:3]))
        return unknown("verb", words[0], VERBS) + " (if this is a title, put # before it)"


def _cut_short(text: str, comment: str) -> str | None:
    """A warning, if a comment begins inside a word."""
    before = text.removesuffix(comment)
    if not comment or before[-1].isspace():
        return None
    word = before.split()[-1] + comment.split()[0].removesuffix(":")
    return (
        f"# begins a comment, so {quote(comment)} is left out; if {quote(word)} is one name, "
        "put it in quotes, or else put a space before the #"
    )


def _take_label(line: str) -> tuple[str, str]:
    word, _, rest = line.partition(" ")
    if label := verbs.LABEL.fullmatch(word):
        return label[1], rest.lstrip()
    raise MalformedError(f"a label is @ and up to 64 letters, digits, - or _, not {quote(word)}")
