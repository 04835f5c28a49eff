import pytest
from network import relayed
from served import serving
from tables import Table

from boardgamia.api import Store


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """One server for a module's tests, each of which has a game of its own."""
    folder = tmp_path_factory.mktemp("server")
    with Store(folder / "t.db") as store:
        store.new("g")
        with serving("--db", folder / "t.db", log=folder / "server.log") as client:
            yield store, client.base_url.port


@pytest.fixture
def table(shared_server):
    store, port = shared_server
    with relayed(port) as network:
        yield Table(store, network)
