"""What an element's attributes do to it: hide it, strike it out, paint it or make it span."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

_ATTRIBUTE = re.compile(r"""([\w-]++)\s*=\s*(?:"([^"]*)"?|'([^']*)'?|([^\s>]*))""")
_WORD = re.compile(r"[#\w.%-]+(?:\((?:[^()]|\([^()]*\))*+\))?")
_NO_COLOUR = re.compile(  # The other words of the `background` shorthand.
    r"[-.0-9]+(?:px|r?em|%)|0|(?:no-)?repeat(?:-[xy])?|left|right|top|bottom|center|scroll|fixed"
    r"|cover|contain|\w+-box"
)
_CLEAR = re.compile(r"|none|transparent|inherit|initial|unset|rgba\(.*,\s*0\s*\)")
_ZERO = re.compile(r"0+(?:\.0+)?(?:px|pt|r?em|%)?")
_STRIKING = {"s", "del", "strike"}
_TAKES_BGCOLOR = {"table", "tr", "td", "th"}


class Style(NamedTuple):
    absent: bool = False  # It takes no room, so that a cell's neighbours close up.
    hidden: bool = False
    struck: bool = False
    background: str | None = None
    rowspan: int = 1
    colspan: int = 1

    def inside(self, outer: "Style") -> "Style":
        """This style, as it looks within an element of that one."""
        if outer is PLAIN:
            return self
        return self._replace(
            absent=self.absent or outer.absent,
            hidden=self.hidden or outer.hidden,
            struck=self.struck or outer.struck,
            background=self.background or outer.background,
        )


PLAIN = Style()


@lru_cache(maxsize=1024)
def style_of(tag: str, attributes: str) -> Style:
    given = {m[1].lower(): m[2] or m[3] or m[4] or "" for m in _ATTRIBUTE.finditer(attributes)}
    css = _declarations(html.unescape(given.get("style", "")))
    paint = css.get("background", given.get("bgcolor", "") if tag in _TAKES_BGCOLOR else "").strip()
    absent = css.get("display") == "none"
    style = Style(
        absent=absent,
        hidden=absent
        or tag == "sup"  # A footnote mark.
        or css.get("visibility") in ("hidden", "collapse")
        or any(_ZERO.fullmatch(css.get(name, "")) for name in ("opacity", "font-size")),
        struck="line-through" in css.get("text-decoration", "line-through" * (tag in _STRIKING)),
        background=None if _CLEAR.fullmatch(paint) else paint,
        rowspan=_span(given.get("rowspan", "")),
        colspan=_span(given.get("colspan", "")) or 1,
    )
    return PLAIN if style == PLAIN else style


def _declarations(style: str) -> dict[str, str]:
    """Each property's value. The last wins, unless an earlier one is `!important`."""
    usual: dict[str, str] = {}
    important: dict[str, str] = {}
    for declaration in re.sub(r"/\*.*?(?:\*/|$)", " ", style.lower()).split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        value, stressed, _ = map(str.strip, value.partition("!"))
        if not value:
            continue
        if name == "background":
            value = " ".join(w for w in _WORD.findall(value) if not _NO_COLOUR.fullmatch(w))
        name = name.removesuffix("-line").replace("background-color", "background")
        if not (name == "background" and re.fullmatch("[0-9a-f]{6}", value)):  # CSS needs the #.
            (important if stressed else usual)[name] = value
    return usual | important


def _span(value: str) -> int:
    number = re.match(r"\s*0*([0-9]{1,6})", value)
    return int(number[1]) if number else 1
