from msgspec.structs import replace

from ..projections.projection import Memo, Projection, Result, fold
from ..projections.timeline import Timeline, TimelineProjection
from .storage.log import Log


def project(log: Log, projection: Projection[Memo, Result]) -> Result:
    return fold(projection, list(log.entries()))


def timeline(log: Log, name: str, after: int) -> Timeline:
    return replace(project(log, TimelineProjection(name, after)), head=log.head().digest)
