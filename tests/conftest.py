import gc
import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

import evenhand
from analyses.service import practice
from simulator.loading.folders import shipped_games
from tests.processes import GAMES
from tests.support import digests, play

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Or each process that a test starts would translate all of Evenhand's source again, as no user's does.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

SHIPPED_GAMES = list(shipped_games())
TEXT_GAMES = [name for name, folder in shipped_games().items() if any(folder.glob("*.rules"))]  # which share kernels
LARGE_GAMES = ("gundam", "assassincon", "assassins", "assemble")  # "gundam-assemble" goes with the first


def group_of(item):
    """Tests of one game share a worker, which translates its rules once for all its kernels. Others go by file."""
    if item.nodeid.startswith("tests/workbench"):  # each file has a server, or workers, of its own
        return item.module.__name__
    game = item.callspec.params.get("game") if hasattr(item, "callspec") else None
    if item.nodeid.startswith("tests/language") or game in TEXT_GAMES:
        return "text"
    for name in LARGE_GAMES:
        if name in item.nodeid:
            return name
    return game if game in SHIPPED_GAMES else item.module.__name__


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


@pytest.fixture(autouse=True)
def _small_heap():
    """What outlives a test, such as translated rules, is left out of later searches for garbage."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Compile from cold, away from the user's cache, unless EVENHAND_CACHE names one to keep between test runs."""
    base = tmp_path_factory.getbasetemp()  # parallel workers have one each, side by side
    os.environ.setdefault(
        "EVENHAND_CACHE", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
    )


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EVENHAND_DATA", str(tmp_path.with_name(f"{tmp_path.name}-data")))


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("EVENHAND_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("Chromium is not on the PATH, and EVENHAND_CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def hurried(monkeypatch):
    """A minute of training is a two-hundredth of the usual work."""
    monkeypatch.setattr(practice, "_WORK_A_MINUTE", practice._WORK_A_MINUTE / 200)


@pytest.fixture(scope="session")
def assemble_run(tmp_path_factory):
    """A run with a report, two player counts and unlike bots, for tests that only read one."""
    out = tmp_path_factory.mktemp("runs") / "assemble"
    return evenhand.run("assemble", players=[2, 4], games=8000, strategies=["random", "heuristic"], out=out)


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """The digests of `LONG_RUN`, played with no fault."""
    return digests(play("pig", games=GAMES, out=tmp_path_factory.mktemp("unbroken")))
