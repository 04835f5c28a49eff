"""The eventsourcing library's Application, set up for sealed msgspec events."""

from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from ...domain.errors import DamagedError
from .backend import Backend
from .records import TOPICS, Link, NewerFormatError, decode


class LinkMapper(Mapper[str]):
    """Maps a row to its Link, leaving the sealed bytes as they are. A Batch makes the rows."""

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        number = stored_event.originator_version
        try:
            record = decode(stored_event.state, number)
        except NewerFormatError:  # A newer program would have marked the whole database.
            raise DamagedError(number, "it claims a newer format than its database") from None
        if record.event != number:
            raise DamagedError(number, f"its place holds event {record.event}")
        if TOPICS.get(stored_event.topic) is not type(record.data):
            raise DamagedError(number, f"it is filed under the wrong topic, {stored_event.topic!r}")
        return Link(record, stored_event.state)


class Boardgamia(Application[str]):
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Not the process's environment, where a stray variable would redirect or encrypt the log.
        fixed = {"ORIGINATOR_ID_TYPE": "text", "IS_SNAPSHOTTING_ENABLED": "y", "CREATE_TABLE": "n"}
        return Environment(name, fixed)

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self._backend.factory(env)

    def construct_mapper(self) -> Mapper[str]:
        return LinkMapper(self.construct_transcoder())
