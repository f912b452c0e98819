"""How soon `up --demo` serves its front page, and what it uses with nobody there. Linux only."""

import os
import time
from pathlib import Path

import requests

SECONDS = 30


def processor_seconds(process):
    fields = Path(f"/proc/{process.child.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    resident = int(Path(f"/proc/{process.child.pid}/statm").read_text().split()[1])
    return resident * os.sysconf("SC_PAGE_SIZE") / 1e6


def start(site):
    started = time.perf_counter()
    process = site.serve("--demo")
    requests.get(site.url).raise_for_status()
    return process, round(time.perf_counter() - started, 1)


def run(site):
    process, first_start = start(site)
    process.stop()
    process, restart = start(site)
    time.sleep(10)
    before = processor_seconds(process)
    time.sleep(SECONDS)
    return {
        "first_start_seconds": first_start,
        "restart_seconds": restart,
        "megabytes": round(megabytes(process)),
        "percent_of_a_core": round(100 * (processor_seconds(process) - before) / SECONDS, 2),
    }
