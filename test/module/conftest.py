"""A server of each version, for the module alone, since these tests crash it."""

import pytest
from module.harness import NOTHING, Session

# Each version, with the module as it ships, and with its size thresholds at their least.
BUILDS = [(version, sizes) for version in (18, 17, 16) for sizes in ("usual", "tiny")]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def applies(item):
        marks = item.iter_markers("since")
        return all(item.callspec.params["module_build"][0] >= mark.args[0] for mark in marks)

    items[:] = filter(applies, items)


@pytest.fixture(scope="package", params=BUILDS, ids="{0[0]}_{0[1]}".format)
def module_build(request):
    return request.param


@pytest.fixture(scope="package")
def cluster(module_build, pg_config_of, build):
    from support.server import Server

    version, sizes = module_build
    folder = build / "test" / "module" / str(version)
    settings = {"fsync": "off", "autovacuum": "off"}
    with Server(pg_config_of(version), settings) as server:
        server.write("pgint.so", (folder / f"{sizes}.so").read_bytes())
        server.write("watcher.so", (folder / "watcher.so").read_bytes())
        with server.connect() as connection:
            connection.execute(f"CREATE EXTENSION amcheck; CREATE EXTENSION pageinspect; {NOTHING}")
        yield server
        log = server.log.read_text(errors="replace")
    for sign in ") was terminated by signal", "resource was not closed", " leak":
        assert sign not in log, log[max(0, log.index(sign) - 6000) :][:7000]


@pytest.fixture
def session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture
def observer(cluster):
    """Another session. It has committed the table `kept`."""
    with Session(cluster) as other:
        other.run("CREATE TABLE kept (a int, b int)")
        yield other
        other.run("DROP TABLE kept")


@pytest.fixture(scope="module")
def shared_session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture(params=["own", pytest.param("server", marks=pytest.mark.since(18))])
def either_loop(request, shared_session):
    """A session whose comparisons run in pgint's own loop, and one that forces the server's."""
    shared_session.forces_servers_loop = request.param == "server"
    yield shared_session
    shared_session.forces_servers_loop = False
