"""Who was Royal of what, and when."""

from msgspec import Struct, field
from msgspec.structs import replace

from ..domain.entry import Entry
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


class Thrones(Struct):
    ended: list[Reign] = []
    lasting: dict[str, Reign] = {}


class ReignsProjection(Projection[Thrones, Reigns]):
    name = "boardgamia.reigns"

    def start(self) -> Thrones:
        return Thrones()

    def step(self, memo: Thrones, entry: Entry, state: State) -> None:
        for name, island in state.islands.items():
            reign = memo.lasting.get(name)
            if island.royal == (reign.meeple if reign else None):
                continue
            if reign:
                memo.ended.append(replace(memo.lasting.pop(name), until=entry.number))
            if island.royal:
                memo.lasting[name] = Reign(name, island.royal, entry.number, None)

    def result(self, memo: Thrones, past: Past) -> Reigns:
        reigns = [*memo.ended, *memo.lasting.values()]
        return Reigns(sorted(reigns, key=lambda reign: (reign.since, reign.island)))
