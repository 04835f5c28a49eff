"""The first pass over wikitext: comments, samples and footnotes go, and templates are expanded."""

import re
from collections.abc import Callable

SQUARE, NOTHING = "square", "nothing"
DRAWN, UNKNOWN, BAR, END = "\1\2\3\4"  # No wiki's text holds these, so they can mark templates.
_DEEPEST = 8

_ASIDES = "nowiki|pre|ref|references|syntaxhighlight|source|gallery|math|includeonly|templatestyles"
_COMMENT_LINE = re.compile(r"\n *(?:<!--(?:[^<-]|-(?!->))*+--> *)++(?=\n)")
INERT = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|/?(?:no|only)include>"
    rf"|({_ASIDES})(?:\s[^<>]*?)?(?:/>|>((?:(?!<\1[\s>]).)*?)</\1\s*>))",
    re.DOTALL | re.IGNORECASE,
)
_INNERMOST = re.compile(r"\{\{([^{}]*+)\}\}(?:([ \t]*)(?=\{\{([^{}]*+)\}\}))?")
_BROKEN = re.compile(r"\{\{?[^\W\d][\w ]{0,40}\|[^\n{}|]*(?:\|[^\n{}|]+)?\}*")
_ARGUMENT = re.compile(r"\|((?:\[\[[^\[\]]*+\]\]|[^|])*+)")
_PARAMETER = re.compile(r"\{([\w -]+)\}")
_SWITCH = re.compile(r"__[A-Z]+__")
_MARKS = dict.fromkeys(map(ord, DRAWN + UNKNOWN + BAR + END))


def without_asides(text: str) -> str:
    """Without comments, samples and footnotes. What a `nowiki` holds becomes plain text."""
    if any(mark in text for mark in (DRAWN, UNKNOWN, BAR, END)):
        text = text.translate(_MARKS)
    if "<!--" in text:
        text = _COMMENT_LINE.sub("", text)
    return INERT.sub(_aside, text)


def _aside(found: re.Match[str]) -> str:
    if not found[1]:
        return ""
    # The empty tag stays, since markup that follows it is no longer at the start of its line.
    return "<wbr>" + (_escaped(found[2] or "") if found[1].lower() == "nowiki" else "")


def _escaped(text: str) -> str:
    return re.sub(r"[^\w &#;]", lambda mark: f"&#{ord(mark[0])};", text.replace("\n", " "))


def arguments(call: str) -> dict[str, str]:
    """A template's arguments by name or number, from the text between its braces."""
    named, place = {}, 0
    for argument in _ARGUMENT.findall(call):
        name, equals, value = argument.partition("=")
        if not equals or "[[" in name or "<" in name:
            name, value = str(place := place + 1), argument
        named[name.strip()] = value.strip()
    return named


class Templates:
    """`shows` gives what a template shows: `square`, `nothing`, a pattern, or None if unknown."""

    def __init__(self, shows: Callable[[str], str | None]) -> None:
        self._shows = shows
        self._expansions: dict[str, str] = {}

    def expanded(self, text: str) -> str:
        for _ in range(_DEEPEST):
            text, count = _INNERMOST.subn(self._item, text)
            if not count:
                break
        text = _BROKEN.sub(lambda found: _as_typed(found[0]), text)
        return _SWITCH.sub("", text).replace("\0", "|")

    def _item(self, found: re.Match[str]) -> str:
        """A template, parted from any that stands beside it."""
        shown = self._expansion(found[1])
        if found[3] is None:
            return shown
        beside = self._expansion(found[3])
        if any(not each or each[0] in f"{DRAWN}{UNKNOWN}\0|!\n" for each in (shown, beside)):
            return shown + found[2]
        return shown + ("<br>" if ":" in re.sub(r"<[^<>]*>|\[\[.*?\]\]", "", beside) else ", ")

    def _expansion(self, call: str) -> str:
        if (shown := self._expansions.get(call)) is None:
            if len(self._expansions) > 8192:
                self._expansions.clear()
            shown = self._expansions[call] = self._expand(call)
        return shown

    def _expand(self, call: str) -> str:
        name, given = call.partition("|")[0].strip(), arguments(call)
        if name == "!":
            return "\0"  # A bar that parts no arguments of the template around it.
        shows = self._shows(name)
        if shows is None:
            return _as_typed(f"{{{{{call}}}}}")
        if shows == SQUARE:
            in_order = sorted(given, key=lambda name: (not name.isdigit(), name * name.isdigit()))
            return DRAWN + BAR.join(_escaped(given[name]) for name in in_order) + END
        return "" if shows == NOTHING else _PARAMETER.sub(lambda p: given.get(p[1], ""), shows)


def _as_typed(call: str) -> str:
    return UNKNOWN + _escaped(call.replace("\0", "|").translate(_MARKS)) + END
