"""Who was Royal of what, and when."""

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain.entry import Entry
from ..domain.identity import NameHistory
from ..domain.state import State
from .projection import Past, Projection


class Reign(Struct, frozen=True):
    """`since` and `until` are the actions that began and ended it. `until` is None if it lasts."""

    island: str
    meeple: str
    since: int = field(name="from")
    until: int | None


class Reigns(Struct, frozen=True):
    reigns: list[Reign]


class ReignsMemo(Struct):
    ended: list[Reign] = []
    lasting: dict[str, Reign] = {}
    names: NameHistory = field(default_factory=NameHistory)


class ReignsProjection(Projection[ReignsMemo, Reigns]):
    name = "boardgamia.reigns"
    version = 3

    def start(self) -> ReignsMemo:
        return ReignsMemo()

    def step(self, memo: ReignsMemo, entry: Entry, state: State) -> None:
        memo.names.follow(entry)
        for name, island in state.islands.items():
            reign = memo.lasting.get(name)
            if island.royal == (memo.names.now(reign.meeple, reign.since) if reign else None):
                continue
            if reign:
                memo.ended.append(replace(memo.lasting.pop(name), until=entry.number))
            if island.royal:
                memo.lasting[name] = Reign(name, island.royal, entry.number, None)

    def result(self, memo: ReignsMemo, past: Past) -> Reigns:
        every = (*memo.ended, *memo.lasting.values())
        reigns = (replace(r, meeple=memo.names.now(r.meeple, r.since)) for r in every)
        return Reigns(sorted(reigns, key=lambda reign: (reign.since, reign.island)))
