"""Starting real processes, and dealing them faults."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

import evenhand
from tests.support import command_json, digests

GAMES = 300_000
LONG_RUN = ["run", "pig", "--games", GAMES, "--batch-size", 1000, "--out", "out"]


@contextmanager
def started(*words, module="evenhand", **options):
    words, pipe = [sys.executable, "-m", module, *map(str, words)], subprocess.PIPE
    child = psutil.Popen(words, **{"stdout": pipe, "stderr": pipe, "text": True, "start_new_session": True} | options)
    try:
        yield child
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [*child.children(recursive=True), child]:
                each.kill()
        child.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def parts(kind="sums"):
    return sorted(Path("out", kind).rglob("*.parquet"))


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def resumes_to(expected):
    kept = {file: file.stat().st_mtime_ns for file in parts()}
    summary = command_json("report", "out")
    assert summary["partial"]
    assert "partial" in summary["findings"][0]["text"]
    assert digests(evenhand.resume("out", workers=1, write_report=False)) == expected
    assert all(file.stat().st_mtime_ns == stamp for file, stamp in kept.items())
