import os
import shutil
import subprocess

import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from puzzlehall.games.blanks import catalog_store
from puzzlehall.workers import has_priority
from tests.postgres import Postgres, programs
from tests.processes import COMMAND, Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

os.environ["LANGUAGE"] = "en"  # A command in a terminal would follow the tester's own language.

_SLOW_FIXTURES = {"built_home", "postgres", "database_url", "browser"}


def pytest_collection_modifyitems(items):
    for item in items:
        if _SLOW_FIXTURES.intersection(item.fixturenames) or item.path.parent.name == "cli":
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _no_priority():
    """The server gives each request its own context, but Django's test client does not."""
    has_priority.set(False)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty data folder, which commands that the test starts will use."""
    monkeypatch.setenv("PUZZLEHALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def require(found, what):
    """A missing program skips a test, except in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture(scope="session")
def postgres():
    require(programs(), "PostgreSQL")
    with Postgres(durable=False) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """That of an empty database, of each kind."""
    return request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else ""


@pytest.fixture(scope="session")
def built_home(request):
    """A data folder with the whole catalog. It is kept between runs, since it takes minutes."""
    folder = request.config.cache.mkdir("built-home")
    command, environment = (
        [*COMMAND, "blanks", "catalog"],
        os.environ | {"PUZZLEHALL_HOME": str(folder)},
    )
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def catalog(built_home):
    """The whole catalog, where the code under test looks for it."""
    shutil.copy(built_home / "catalog.sqlite3", catalog_store.catalog().path)
    return catalog_store.catalog()


@pytest.fixture(scope="session")
def server(tmp_path_factory, built_home):
    folder = tmp_path_factory.mktemp("served")
    shutil.copy(built_home / "catalog.sqlite3", folder)
    with Server(folder) as running:
        yield running


@pytest.fixture
def client_of():
    def signed_in(player):
        client = Client()
        client.force_login(player)
        client.player = player
        return client

    return signed_in
