"""Runs a job in a process of its own, at low priority, so that pages stay quick meanwhile.

A process pool would not do: it can neither pass on progress nor stop work that has begun.
"""

import json
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import django
from django.utils.module_loading import import_string

from rules.reasons import Refusal

Progress = Callable[[int, int], None]

LONGEST_MINUTES = 30
_SECONDS_BETWEEN_REPORTS = 0.5
_PROCESSES = multiprocessing.get_context("spawn")  # forking is not safe beside threads


def run_in_child(work: str, arguments_json: str, progress: Progress) -> Any:
    ours, theirs = _PROCESSES.Pipe()
    child = _PROCESSES.Process(target=_do, args=(work, theirs), daemon=True)
    with theirs:
        child.start()
    try:
        ours.send(arguments_json)
        return _answer(ours, progress)
    except (EOFError, ConnectionError) as error:
        raise ChildProcessError("The child ended with no result.") from error
    finally:
        child.kill()
        child.join()
        ours.close()


def _answer(child: Connection, progress: Progress) -> Any:
    """Reports on a timer, so the job keeps its lease however seldom the work calls `progress`."""
    deadline, reached = time.monotonic() + LONGEST_MINUTES * 60, (0, 0)
    while time.monotonic() < deadline:
        next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        while (wait := next_report - time.monotonic()) > 0 and child.poll(wait):
            match child.recv():
                case "progress", done, total:
                    reached = done, total
                case "refusal", reason:
                    raise Refusal(reason)
                case "result", result_json:
                    progress(*reached)
                    return json.loads(result_json)
        progress(*reached)
    raise Refusal(f"This took more than {LONGEST_MINUTES} minutes, and was stopped.")


def _do(work: str, parent: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    arguments = json.loads(parent.recv())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    try:
        result = import_string(work)(arguments, lambda *at: parent.send(("progress", *at)))
        parent.send(("result", json.dumps(result)))
    except Refusal as refusal:
        parent.send(("refusal", str(refusal)))


def _end_with_parent() -> None:
    """A worker that is killed cannot stop its child, and nobody wants the answer."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
