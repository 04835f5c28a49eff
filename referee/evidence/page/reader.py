"""From one revision's wikitext to the facts that it tracks."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256

from msgspec import Struct, msgpack

from ....domain.board import ISLANDS
from ....domain.errors import quote
from ....domain.events.base import Value
from ....domain.facts import as_shown
from ....domain.limits import MAX_MEEPLES, MAX_NAME
from ....domain.rules.ruleset import Ruleset
from ....domain.rules.tracked import Fact
from ....domain.words import listed
from . import relabelling, squares
from .columns import add_no_kittens
from .found import Found, Given, Unknown, Unread, Values, merged
from .labels import IGNORED, template_lines
from .layout import Layout
from .names import meeples_of, named
from .parts import PartReader

_MOST_NAMED = 20
_ROYALS = tuple(f"royal.{island}" for island in ISLANDS)
_NAMELESS = "(no name)"  # In `Page.unread`, the owner of the rows that have no usable name.


class Unreadable(Exception):
    """A page that is blank, or has no Meeple's row. The message gives the cause."""


class Page(Struct, frozen=True):
    """`facts` holds only what this page tracks, by the names and values of `show`."""

    meeples: tuple[str, ...]  # Everyone with a row, in the page's order.
    idle: frozenset[str]  # Those whose row says so.
    facts: dict[str, Value]
    early: frozenset[str] = frozenset()  # The values that it shows before they are enacted.
    unread: dict[str, str] = {}  # Each fact that can't be read, with the text in its place.

    @property
    def fingerprint(self) -> bytes:
        """A digest of what it shows, which is the same for pages that show the same."""
        hands = {name: as_shown(name, v) for name, v in self.facts.items() if type(v) is tuple}
        shown = (self.facts | hands, self.idle, self.unread)
        return sha256(msgpack.encode(shown, order="deterministic")).digest()


class Memory(Struct, frozen=True):
    """All that reading a revision takes from those before it, as plain data.

    A column is a fact without its Meeple: `big.position`, or `round`.
    """

    names: tuple[str, ...] = ()  # Everyone who has had a row, as first spelled.
    last: Page = Page((), frozenset(), {})
    columns: tuple[str, ...] = ()  # Those of the last page that are Meeples'.
    unknown: frozenset[str] = frozenset()  # The titles on the last page that meant nothing.
    relabelled: dict[str, frozenset[str]] = {}  # Columns that went, and the titles that came.
    warned: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()  # Of the facts found so far.
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    still_named: dict[str, str] = {}  # Those left in the turn order while idle, and in what round.
    before_idling: dict[str, Value] = {}  # The facts before the first of those went idle.
    kittens_beside: bool = False  # Whether the last page wrote them beside Positions.


class PageReader:
    """Reads a history's revisions in order, and gives each Meeple one spelling throughout.

    `warnings` tell of the causes that the latest revision was the first to show.
    """

    def __init__(self, layout: Layout, memory: Memory | None = None) -> None:
        self._layout = layout
        self._parts = PartReader(layout)
        self._holding = {label.fact: label for label in layout.known if label.holds}
        self._to_come: frozenset[str] = frozenset()
        self._meeples_of, self._named = lru_cache(16)(meeples_of), lru_cache(64)(named)
        self.memory = memory or Memory()
        self.warnings: list[str] = []
        self._given: Given = []
        self._marks: Given = []  # Whether each row says that its Meeple is idle.

    def read(self, text: str, to_come: frozenset[str] = frozenset()) -> Page:
        """The values `to_come` are not yet enacted, so whatever stands for them is passed over."""
        if to_come != self._to_come:
            known = tuple(
                label._replace(read=lambda _: None) if label.fact in to_come else label
                for label in self._layout.known
            )
            self._parts, self._to_come = PartReader(replace(self._layout, known=known)), to_come
        self.warnings = []
        if not text.strip():
            raise Unreadable("the page is blank")
        parts, was = list(self._parts.parts(text)), self.memory
        unknown = [each for part in parts for each in part.unknown]
        unknown = [each for each in unknown if IGNORED not in self._layout.words(each.title)]
        given: Given = []
        self._given, self._marks = given, []
        rows, idle, nameless = self._rows(parts, unknown, given)
        problems = [nameless] if nameless else []
        beside = any(part.kittens_beside for part in parts)
        if was.kittens_beside and not beside and add_no_kittens(rows.values(), was.last.facts):
            given += ((f"{n}.{c}", v) for n in rows for c, v in rows[n] if _kind(c) == "kittens")
            beside = True
        lists = tuple(each for part in parts for each in part.lists)
        if lists and not any(name.startswith("square.") for name, _ in given):
            given += squares.listed(lists, self._layout)
        names = tuple(dict.fromkeys((*was.names, *rows)))
        values = merged(given)
        for name in self._naming_meeples(values):
            values[name] = self._meeples_in(name, values[name], names)
        still_named = self._read_order(values, names, rows.keys() - idle, idle)

        columns = tuple(dict.fromkeys(column for row in rows.values() for column, _ in row))
        titles = frozenset(each.title for each in unknown)
        relabelled = self._relabelled(values, columns, unknown, problems) if unknown else {}
        if not relabelled and titles != was.unknown:
            problems += relabelling.likely_templates(unknown, self._layout)
        faulty = values.items() if Unread in set(map(type, values.values())) else ()
        unread = {name: value for name, value in faulty if type(value) is Unread}
        problems += unread.values()
        texts = {name: value.text for name, value in unread.items()}
        texts |= self._texts(relabelled, list(rows), unknown)
        if nameless and nameless not in unread.values():
            texts |= {f"{_NAMELESS}.{column}": nameless.text for column in columns}
        elif not nameless and self._got_its_name_late(rows):
            texts |= {f"{_NAMELESS}.{column}": "" for column in columns}
        texts = {name: text for name, text in texts.items() if _kind(name) not in to_come}
        facts: dict[str, Value] = values  # type: ignore[assignment]  # Once the unread are out.
        for name in unread:
            del facts[name]
        if early := to_come and to_come.intersection(map(_kind, facts)):
            facts = {name: value for name, value in facts.items() if _kind(name) not in early}

        page = Page(tuple(rows), frozenset(idle), facts, early, texts)
        ignored = (each.title for each in unknown if each.kind == "column")
        self.memory = Memory(
            names,
            page,
            columns,
            titles,
            relabelled,
            self._warn(problems),
            was.kinds.union(map(_kind, facts.keys() - was.last.facts.keys())),
            tuple(dict.fromkeys((*was.ignored, *ignored))),
            tuple(dict.fromkeys((*was.notes, *(n for p in parts for n in p.notes))))[:_MOST_NAMED],
            still_named,
            (was.before_idling or was.last.facts) if still_named else {},
            beside,
        )
        return page

    def statements(self) -> dict[str, list[Value | Unread]]:
        """What the latest page says of each fact, once for every place that says it."""
        said: dict[str, list[Value | Unread]] = {}
        for name, value in (*self._given, *self._marks):
            said.setdefault(name, []).append(value)
        for name in (*said.keys() & {"order"}, *self._naming_meeples(said)):
            said[name] = [self._meeples_in(name, text, self.memory.names) for text in said[name]]
        return said

    def _naming_meeples(self, facts: Collection[str]) -> list[str]:
        """Those of the facts that hold Meeples, but for the turn order."""
        enacted = (name for name in facts if _kind(name) in self._holding) if self._holding else ()
        return [*(name for name in _ROYALS if name in facts), *enacted]

    def _meeples_in(
        self, fact: str, said: Value | Unread, names: tuple[str, ...]
    ) -> Value | Unread:
        """The Meeple or Meeples that the text of such a fact names."""
        if fact == "order":
            return self._named(str(said or ""), names, "the turn order")
        label = self._holding.get(_kind(fact))
        if label and label.holds == "meeples" and not isinstance(said, Unread):
            found = self._named(str(said or ""), names, label.title, fact != "winners")
            if fact == "winners" and not isinstance(found, Unread):
                return tuple(sorted(found, key=names.index))
            return found
        if not isinstance(said, str):
            return said
        found = self._named(said, names, title := label.title if label else "a Royal")
        if not isinstance(found, Unread) and len(found) != 1:
            return Unread(said, f"{title} is one Meeple, unlike {quote(said)}")
        return found if isinstance(found, Unread) else found[0]

    def _rows(
        self, parts: list[Found], unknown: list[Unknown], given: Given
    ) -> tuple[dict[str, Given], set[str], Unread | None]:
        """Each Meeple's values from all tables, who is idle, and what is wrong with any name.

        Every fact is added to `given` in the page's order, which a transcript's `set` lines follow.
        """
        was, tables = self.memory, [part for part in parts if part.rows or part.nameless]
        order = next((v for p in parts for name, v in p.facts[:9] if name == "order"), None)
        said = tuple(row.name for table in tables for row in table.rows)
        meeples = self._meeples_of(said, was.names, order if isinstance(order, str) else "")
        sure = {meeples.get(row.name) for t in tables if not t.unheaded for row in t.rows}
        sure.update(was.names)
        rows: dict[str, Given] = {}
        idle, nameless = set(), []
        for table in parts:
            given += table.facts
            is_first = not sure and any(row.values for row in table.rows)
            if table.unheaded and not is_first:
                if sure.isdisjoint(meeples.get(row.name, "") for row in table.rows):
                    continue
                if rows and not any(row.values for row in table.rows):
                    continue  # A list of scores, say, which may keep those who have left.
            nameless += table.nameless
            for row in table.rows:
                if name := meeples.get(row.name):
                    rows.setdefault(name, []).extend(row.values)
                    given += ((f"{name}.{column}", value) for column, value in row.values)
                    idle.update([name] * row.idle)
                    self._marks.append((f"{name}.idle", row.idle))
                else:
                    nameless.append(" | ".join([row.name, *(str(v) for _, v in row.values)]))
        text = "\n".join(nameless)
        mend = template_lines(text.partition(" | ")[0], "{1}")
        if not rows:
            cause = "no Meeple has a row"
            mend = mend or relabelling.key_lines(unknown, set(was.names))
            raise Unreadable(Unread("", cause, mend).warning() if mend else cause)
        if not nameless:
            return rows, idle, None
        cause = (
            f"the row {quote(nameless[0])} has no name that can be used: a name holds "
            f"1-{MAX_NAME} characters, and a game up to {MAX_MEEPLES} Meeples"
        )
        problem = Unread(text, cause, mend, "nameless")
        # It may be the row of anyone who now has none, so they haven't left.
        for name in (name for name in was.last.meeples if name not in rows):
            rows[name] = [(column, problem) for column in was.columns]
            given += ((f"{name}.{column}", problem) for column in was.columns)
            idle.update(was.last.idle & {name})
        return rows, idle, problem

    def _got_its_name_late(self, rows: dict[str, Given]) -> bool:
        """Whether a row that had no name may now be a newcomer's, with play in it already."""
        if not any(n.startswith(_NAMELESS) and text for n, text in self.memory.last.unread.items()):
            return False
        standard = Ruleset().of_a_meeple
        return any(
            column in standard and column != "dice" and value != standard[column].tracked.start
            for name in rows.keys() - self.memory.names
            for column, value in rows[name]
        )

    def _read_order(
        self, values: Values, names: tuple[str, ...], playing: set[str], idle: set[str]
    ) -> dict[str, str]:
        """Put Meeples in place of the turn order's text. Returns `Memory.still_named`."""
        if "order" not in values or isinstance(said := values["order"], Unread):
            return self.memory.still_named
        text = str(said or "")
        values["order"] = order = self._named(text, names, "the turn order")
        if isinstance(order, Unread):
            return self.memory.still_named
        if idle.isdisjoint(order) and values == self.memory.before_idling:
            return {}  # The idling is undone.
        now = str(values.get("round", text))
        stale = [n for n in order if n in idle or self.memory.still_named.get(n) == now]
        if gone := [name for name in order if name not in playing and name not in idle]:
            values["order"] = Unread(text, f"the turn order names {quote(gone[0])}, who has no row")
        elif back := [name for name in stale if name in playing]:
            # They may be waiting for the next round, or have been marked idle by mistake.
            cause = f"the turn order still names {quote(back[0])}, who was idle in this round"
            values["order"] = Unread(text, cause)
        else:
            values["order"] = tuple(name for name in order if name not in idle)
        return dict.fromkeys(stale, now)

    def _relabelled(
        self, values: Values, columns: tuple[str, ...], unknown: list[Unknown], told: list[Unread]
    ) -> dict[str, frozenset[str]]:
        """`Memory.relabelled` after this page. A new cause is added to `told`."""
        was, last = self.memory, self.memory.last
        came = [each for each in unknown if each.title not in was.unknown]
        new, titles = frozenset(each.title for each in came), {each.title for each in unknown}
        relabelled = {
            column: now
            for column, before in was.relabelled.items()
            if column not in columns and column not in values
            if (now := before if before <= titles else (before & titles) | new)
        }
        if not came:
            return relabelled
        gone = {
            column: {name: last.facts.get(f"{name}.{column}") for name in last.meeples}
            for column in was.columns
            if column not in columns and any(each.kind != "label" for each in came)
        }
        for name in (*last.facts, *last.unread):
            if name not in values and name not in was.relabelled and self._is_shared(name):
                gone[name] = {"": last.facts.get(name)}
        if gone:
            told.append(relabelling.problem(gone, came, self._layout, was.names))
        return relabelled | dict.fromkeys(gone, new)

    def _is_shared(self, name: str) -> bool:
        """Whether a fact or column is the game's own, and no Meeple's."""
        known = self._layout.known
        return name in _standard_facts() or any(k.fact == name and k.owner == "game" for k in known)

    def _texts(
        self, relabelled: dict[str, frozenset[str]], meeples: list[str], unknown: list[Unknown]
    ) -> dict[str, str]:
        """The text that stands where each relabelled fact may be."""
        texts, shared = {}, {}
        for column, titles in relabelled.items():
            if titles not in shared:
                parts = [each for each in unknown if each.title in titles]
                shared[titles] = {m: relabelling.text_for(m, parts) for m in (None, *meeples)}
            if self._is_shared(column):
                texts[column] = shared[titles][None]
            else:
                texts |= {f"{name}.{column}": shared[titles][name] for name in meeples}
        return texts

    def _warn(self, problems: Iterable[Unread]) -> frozenset[str]:
        warned = self.memory.warned
        for problem in problems:
            if (cause := problem.kind or problem.cause) not in warned:
                warned |= {cause}
                self.warnings.append(problem.warning())
        return warned

    def notes(self) -> list[str]:
        """What the readable revisions so far have tracked, and what was passed over."""
        if not (kinds := self.memory.kinds):
            return []
        titles = {label.fact: label.title for label in self._layout.known} | {"square": "Squares"}
        notes = [f"The page tracks {listed(t for k, t in titles.items() if k in kinds)}."]
        unmissed = {*kinds, *(label.fact for label in self._layout.known if not label.expected)}
        if missing := [title for kind, title in titles.items() if kind not in unmissed]:
            notes.append(f"Not found, and so never compared: {listed(missing)}.")
        if ignored := [quote(title) for title in self.memory.ignored]:
            if len(ignored) > _MOST_NAMED:
                ignored[_MOST_NAMED:] = [f"{len(ignored) - _MOST_NAMED} more"]
            notes.append(f"Columns ignored: {listed(ignored)}.")
        return [*notes, *self.memory.notes]


def _kind(name: str) -> str:
    """Not `Ruleset.fact`, since a layout may know labels for values that it doesn't."""
    standard = _standard_facts().get(name)
    return standard.kind if standard else name.rpartition(".")[2]


@cache
def _standard_facts() -> dict[str, Fact]:
    return Ruleset().of_the_game
