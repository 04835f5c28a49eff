"""One line of a transcript, read as the action that it asks for."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ..action import Action
from ..errors import MalformedError, quote, unknown
from ..events.taken import ActionTaken
from ..limits import MAX_LINE
from ..notation import lexer, names
from ..notation.arguments import Arguments
from ..notation.text import FENCE
from ..notation.times import take_time, unreadable
from ..rules.amendments.document import AmendmentError
from ..rules.clerical import Note
from ..rules.enact import Enact
from ..rules.meeple_action import MeepleAction
from ..rulings.actions import RULINGS, Ruling
from ..rulings.references import is_label
from ..rulings.script import Rewording
from ..state import State
from ..unicode import is_digit
from .vocabulary import LINES, SYNONYMS, verbs

_MISTAKEN_WORDS = 4  # At the start of a note, that might be arguments.
_MOST_CACHED = 20_000
_REWORDING_VERBS = "|".join(kind.verb for kind in RULINGS if issubclass(kind, Rewording))
_REWORDING = re.compile(rf"(?i)(?:{_REWORDING_VERBS}) +[0-9@]\S* +")
_NUMBERED = re.compile(r"\d+[.)]")


class _ParseCache:
    """Lines already read. Games repeat themselves, line for line and from Meeple to Meeple."""

    def __init__(self) -> None:
        self._lines: dict[str, ActionTaken] = {}
        self._speakers: dict[str, str] = {}
        self._phrases: dict[str, MeepleAction] = {}

    def get(self, text: str) -> ActionTaken | None:
        """The cached parse of that line, or of the same words from another Meeple, if any."""
        if taken := self._lines.get(text):
            return taken
        speaker, _, phrase = text.partition(": ")
        if (said := self._phrases.get(phrase)) and (meeple := self._speakers.get(speaker)):
            return ActionTaken(said.having(meeple=meeple))
        return None

    def add(self, text: str, first_word: str, taken: ActionTaken[Any], for_anyone: bool) -> None:
        if len(self._lines) < _MOST_CACHED:
            self._lines[text] = taken
            speaker, _, phrase = text.partition(": ")
            if for_anyone and speaker == first_word and not (taken.by or taken.note):
                self._speakers[speaker], self._phrases[phrase] = taken.action.meeple, taken.action


class Reader:
    """Reads the lines of one game in order, by the names and rules that its state has by then.

    Reading changes nothing, so a bad line leaves no trace. `amender` says whose action an `amend`
    replaces, and `load` finds an amendment by name. `doubts` gathers what may have been misread,
    and an amendment's slips, unless the reader is `strict` and refuses those.
    """

    def __init__(
        self,
        state: State,
        amender: Callable[[int | str], str],
        load: Callable[[str], str] | None = None,
        strict: bool = False,
    ) -> None:
        self.doubts: list[str] = []
        self._state, self._strict = state, strict
        self.amender, self._load = amender, load
        self._block: str | None = None
        self._for_anyone = False  # Whether the action just read is a Meeple's, and names no other.
        self._reset()

    def _reset(self) -> None:
        """Start afresh, since a new name or rule can change what a line means."""
        self.roster, self._rules = names.Roster(self._state.meeples), self._state.rules
        self._meeples, self._count = self._state.meeples, len(self._state.meeples)
        self._cache = _ParseCache()

    def read(self, line: str) -> ActionTaken | None:
        """The line's action, which may lack its roll. None for a blank line or a comment."""
        meeples, rules = self._state.meeples, self._state.rules
        if meeples is not self._meeples or len(meeples) != self._count or rules is not self._rules:
            self._reset()
        if taken := self._cache.get(line):
            return taken
        if "\n" in line:
            return self._with_block(line)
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
        taken = self._cache.get(line) or self._body(line, bool(time))
        if not (label or time):
            return taken
        if taken is None:
            raise MalformedError("a label or a time needs an action after it, on the same line")
        return ActionTaken(taken.action, time, taken.by, taken.note, label)

    def _with_block(self, text: str) -> ActionTaken | None:
        line, opening, *rest = text.split("\n")
        if not re.fullmatch(rf"\s*{FENCE}(toml)?\s*", opening):
            raise MalformedError("give each line as an argument of its own")
        if not rest or rest[-1].strip() != FENCE:
            raise MalformedError(f"the amendment's text is never closed by a line of {FENCE}")
        self._block = "\n".join(rest[:-1])
        try:
            taken = self.read(line)
        finally:
            self._block = None
        if not (taken and isinstance(taken.action, Enact)):
            raise MalformedError(f"only a bare `enact` is followed by a block in {FENCE}")
        return taken

    def _enact(self, arguments: Arguments) -> Enact:
        if self._block is not None:
            return Enact.of(self._block, self._rules)
        name = arguments.word("an amendment")
        if self._load is None:
            raise MalformedError(
                f"put the amendment's text between two lines of {FENCE} after a bare `enact`"
            )
        return Enact.loaded(name, self._load, self._rules)

    def _body(self, text: str, timed: bool) -> ActionTaken | None:
        then = None
        if ruling := _REWORDING.match(text):  # The line within it may have a time of its own.
            then, rest = take_time(text[ruling.end() :])
            text = ruling[0] + rest
        words, note, dash, comment = lexer.split(text)
        if not words:
            if text.strip()[:1] in ("", "#"):
                return None
            raise MalformedError("there is no action here; put # before a line that is a comment")
        by = None
        if len(words) > 2 and words[-2].lower() == "by" and type(words[-2]) is str:
            by = self.roster.find(words[-1]) or names.checked(words[-1])
            del words[-2:]
        if (
            comment
            and is_digit(comment[1:2])
            and issubclass(LINES.get(words[0].lower(), Action), Ruling)
        ):
            raise MalformedError("# begins a comment; write an action's number without it")
        self._for_anyone = False
        if words[1:2] != [":"] or is_digit(words[0][:1]):
            self._refuse_unreadable_time(words, text, timed)
        cut_short = comment and _cut_short(text, comment)
        try:
            action = self.action(words)
        except AmendmentError:  # It has a line of its own.
            raise
        except MalformedError as error:
            raise MalformedError(f"{error}. {cut_short}" if cut_short else str(error)) from None
        if isinstance(action, Enact):
            file = words[1] if self._block is None else None
            if self._strict:
                action.refuse_slips(self._rules, file)
            self.doubts += action.slips(self._rules, file)
        if isinstance(action, Note) and not note:
            raise MalformedError(f"the note's text is missing; write: {Note.usage}")
        taken = ActionTaken(replace(action, time=then) if then else action, None, by, note)
        if cut_short:
            self.doubts.append(cut_short)
        elif note and self._reads_as_arguments(words, note, dash, action):
            self.doubts.append(
                f"{quote(note)} is read as a note, and changes nothing; "
                f"if it is part of the action, take out the {dash}"
            )
        elif not isinstance(action, Rewording | Enact):
            self._cache.add(text, words[0], taken, self._for_anyone)
        return taken

    def _reads_as_arguments(self, words: list[str], note: str, dash: str, action: Action) -> bool:
        """Whether the note reads as arguments: all of it after `--`, else its first words."""
        said = note.replace(",", " ").rstrip(".").split(maxsplit=_MISTAKEN_WORDS)
        for count in range(1 if dash != "--" else len(said), min(len(said), _MISTAKEN_WORDS) + 1):
            with suppress(MalformedError):
                if self.action([*words, *said[:count]]) != action:
                    return True
        return False

    def _refuse_unreadable_time(self, words: list[str], text: str, timed: bool) -> None:
        """Raise if what stands before the action is no Meeple, and looks like a time."""
        if words[0].lower() in verbs(self._rules) or self.roster.find(words[0]):
            return
        for place, word in enumerate(words[1:12], 1):
            is_actor = words[place + 1 : place + 2] == [":"] and self.roster.find(word)
            if is_actor or word.lower() in LINES:
                before = text[: text.rfind(word) if is_actor else text.find(word)].strip()
                if timed and re.fullmatch("[A-Z]{2,5}", before):
                    raise MalformedError(
                        f"if {before} is a time zone, write it as an offset, such as -05:00"
                    )
                if timed or re.search(r"(?i)\d|day\b", before):
                    raise MalformedError(unreadable(before))
                return

    def action(self, words: list[str]) -> Action:
        if len(words) > 1 and words[1] == ":" and type(words[1]) is str:
            if not self.roster and words[2:3] and words[2].lower() not in verbs(self._rules):
                raise MalformedError(self._no_such_line(words))
            return self.meeple_action(self.roster.name(words[0]), words[2:])
        kind = LINES.get(words[0].lower())
        if kind is None:
            raise MalformedError(self._no_such_line(words))
        arguments = Arguments(words[1:], self.roster, kind.usage)
        action: Action
        if issubclass(kind, Ruling):
            action = kind.read_with(arguments, self._rules, self)
        else:
            action = self._enact(arguments) if kind is Enact else kind.read(arguments, self._rules)
        arguments.finish()
        return action

    def meeple_action(self, meeple: str, words: list[str]) -> MeepleAction:
        if not words:
            raise MalformedError(
                f"a verb is missing for {meeple}; in a shell, quote the whole line"
            )
        name = words[0].lower()
        verb = self._rules.verbs.get(SYNONYMS.get(name, name))
        if verb is None:
            if name in LINES:
                raise MalformedError(f"{name} is no Meeple's action; to credit one, add `by NAME`")
            raise MalformedError(unknown("verb", words[0], verbs(self._rules)))
        arguments = Arguments(words[1:], self.roster, verb.usage)
        action = verb.read(meeple, arguments)
        arguments.finish()
        self._for_anyone = not arguments.named
        return action

    def is_line(self, word: str) -> bool:
        """Whether it is the verb of one of the referee's own lines."""
        return word.lower() in LINES

    def _no_such_line(self, words: list[str]) -> str:
        first = words[0].lower()
        if SYNONYMS.get(first, first) in self._rules.verbs:
            rest = " ..." * bool(words[1:])
            return f"{quote(first)} needs its Meeple before it, as in `Ann: {first}{rest}`"
        if ":" in words and self.roster.find(name := " ".join(words[: words.index(":")])):
            return f'put a name of several words in quotes: "{name}"'
        if self.roster.find(words[0]):
            return f"a colon is missing after {quote(words[0])}"
        if is_digit(words[0][:1]):
            return unreadable(" ".join(words[:3]))
        return (
            unknown("verb", words[0], verbs(self._rules)) + " (if this is a title, put # before it)"
        )


def _cut_short(text: str, comment: str) -> str | None:
    """A warning, if a comment begins inside a word."""
    before = text.removesuffix(comment)
    if before[-1].isspace():
        return None
    word = before.split()[-1] + comment.split()[0].removesuffix(":")
    return (
        f"# begins a comment, so {quote(comment)} is left out; if {quote(word)} is one name, "
        "put it in quotes, or else put a space before the #"
    )


def _take_label(line: str) -> tuple[str, str]:
    word, _, rest = line.partition(" ")
    if is_label(word):
        return word[1:], rest.lstrip()
    raise MalformedError(f"a label is @ and up to 64 letters, digits, - or _, not {quote(word)}")
