"""What the benchmarks share."""

import os
import platform
import subprocess
import sys
import time

import psutil


def machine():
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def use_one_core():
    """For this process and those that it starts, where the system allows."""
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[-1:])


def command_words(words):
    return [sys.executable, "-m", "evenhand", *map(str, words)]


def command_seconds(words, folder, **environment):
    """The whole command, from starting Python to the written report."""
    start = time.perf_counter()
    subprocess.run(command_words(words), cwd=folder, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - start
