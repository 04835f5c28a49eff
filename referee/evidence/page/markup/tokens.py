"""One line of wikitext as the tags and text that MediaWiki makes of it."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from .styles import PLAIN, Style, style_of
from .templates import DRAWN, END, UNKNOWN

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {*HEADINGS, "div", "p", "center", "blockquote", "ul", "ol", "dl", "li", "dt", "dd", "pre"}
FORMATTING = {"b", "i", "u", "s", "strike", "big", "small", "font", "tt", "code", "em", "strong"}
TABLE_PARTS = {"table", "caption", "tr", "td", "th"}
_OTHERS = "span del ins sub sup abbr bdi bdo cite dfn kbd mark q samp var time data br hr wbr"
_TAGS = "|".join(sorted({*BLOCKS, *FORMATTING, *TABLE_PARTS, *_OTHERS.split()}))

_MARKUP = re.compile(
    rf"<(/?)({_TAGS})(?=[\s/>])([^<>]*)>|([{DRAWN}{UNKNOWN}])([^{END}]*){END}", re.IGNORECASE
)
_HAS_BLOCK = re.compile(rf"</?(?:{'|'.join(sorted(BLOCKS | TABLE_PARTS))})[\s>]", re.IGNORECASE)
_PICTURE = re.compile(r"(?i)\[\[ *(?:file|image|category) *:(?:[^\[\]]|\[\[[^\[\]]*+\]\])*+\]\]")
_LINK = re.compile(r"\[\[([^\[\]|]++)(?:\|([^\[\]]*+))?\]\]")
_WEB_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]++ *([^\[\]]*+)\]")
_HEADING = re.compile(r"(={1,6})(.+)\1")
_TABLE = re.compile(r":*\s*\{\|(.*)")
_ENTITY = re.compile(r"&#?\w{1,32};")


class Token(NamedTuple):
    """`text` is a tag's name, some text, a template, or a list's marks."""

    kind: Literal["open", "close", "text", "drawn", "unknown", "line", "item", "paragraph"]
    text: str = ""
    style: Style = PLAIN


_LINE, _PARAGRAPH = Token("line"), Token("paragraph")


@lru_cache(maxsize=4096)
def tokens(line: str, in_table: bool) -> tuple[int, tuple[Token, ...]]:
    """How many tables the line opens (1) or closes (-1) in wiki syntax, and its tokens."""
    trimmed = line.strip()
    if table := _TABLE.match(trimmed):
        return 1, (_opening("table", table[1]),)
    if in_table and trimmed.startswith("|}"):
        return -1, (Token("close", "table"), *_inline(trimmed[2:]), _LINE)
    if in_table and trimmed.startswith("|-"):
        return 0, (_opening("tr", trimmed),)
    if in_table and trimmed.startswith(("|", "!")):
        return 0, tuple(_cells(trimmed))
    return 0, tuple(_prose(line.rstrip()))


def _opening(tag: str, attributes: str = "") -> Token:
    return Token("open", tag, style_of(tag, attributes))


def _cells(line: str) -> Iterator[Token]:
    tag = "caption" if line.startswith("|+") else "th" if line[0] == "!" else "td"
    line = line[2 if tag == "caption" else 1 :]
    for cell in (line.replace("!!", "||") if tag == "th" else line).split("||"):
        attributes, bar, content = cell.partition("|")
        if not bar or "[[" in attributes:
            attributes, content = "", cell
        yield _opening(tag, attributes)
        yield from _inline(content)


def _prose(line: str) -> Iterator[Token]:
    item = line.lstrip("*#:;")
    if not line or line.startswith("----"):
        yield from (_PARAGRAPH, *_inline(line.lstrip("-")))
    elif heading := _HEADING.fullmatch(line):
        tag = f"h{len(heading[1])}"
        yield from (_opening(tag), *_inline(heading[2]), Token("close", tag))
    elif item != line:
        marks = line.removesuffix(item)
        if marks.endswith(";") and ":" not in item:  # A term, whose definition follows.
            item += ":"
        yield from (Token("item", marks), *_inline(item), _PARAGRAPH)
    elif line[0] == " " and not _HAS_BLOCK.search(line) and line.lstrip()[0] != DRAWN:
        yield _PARAGRAPH  # A sample, as in `pre`.
    else:
        yield from (_LINE, *_inline(line))


def _inline(source: str) -> Iterator[Token]:
    if "[" in source:
        source = _WEB_LINK.sub(r"\1", _LINK.sub(_link, _PICTURE.sub("", source)))
    at = 0
    for found in _MARKUP.finditer(source):
        yield from _text(source[at : found.start()])
        closing, tag, attributes, mark, call = found.groups()
        if mark:
            yield Token("drawn" if mark == DRAWN else "unknown", html.unescape(call))
        else:
            yield Token("close", tag.lower()) if closing else _opening(tag.lower(), attributes)
        at = found.end()
    yield from _text(source[at:])


def _link(found: re.Match[str]) -> str:
    return found[2] or re.sub(r"(?i)^\s*:?(?:user:)?", "", found[1]).replace("_", " ")


def _text(source: str) -> Iterator[Token]:
    if source:
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), re.sub("'{5}|'{2,3}", "", source))
        yield Token("text", re.sub("[\u00ad\u200b\u200e\u200f\ufeff]", "", text))
