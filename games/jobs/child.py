"""Runs a job in a process of its own, at low priority, so that pages stay quick meanwhile.

The child reads its arguments from standard input, and writes one JSON message a line.
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
from django.utils.module_loading import import_string

from rules.reasons import Refusal

Progress = Callable[[int, int], None]

LONGEST_MINUTES = 30
_SECONDS_BETWEEN_REPORTS = 0.5
_PACKAGES = Path(__file__).resolve().parents[2]


def run_in_child(work: str, arguments_json: str, progress: Progress) -> Any:
    deadline = time.monotonic() + LONGEST_MINUTES * 60
    with subprocess.Popen(
        [sys.executable, "-m", __name__, work],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=_PACKAGES,
        text=True,
    ) as child:
        assert child.stdin is not None
        assert child.stdout is not None
        try:
            child.stdin.write(arguments_json)
            child.stdin.close()
            for message in map(json.loads, child.stdout):
                progress(*message["progress"])
                if "refusal" in message:
                    raise Refusal(message["refusal"])
                if "result" in message:
                    return message["result"]
                if time.monotonic() > deadline:
                    raise Refusal(
                        f"This took more than {LONGEST_MINUTES} minutes, and was stopped."
                    )
        except (BrokenPipeError, json.JSONDecodeError) as error:
            raise ChildProcessError("The child died early.") from error
        finally:
            child.kill()
    raise ChildProcessError(f"The child ended with status {child.returncode} and no result.")


class _Reporter:
    """Reports on a timer, so the job keeps its lease however seldom the work calls `progress`."""

    def __init__(self) -> None:
        self.reached = (0, 0)
        self.pipe, sys.stdout = sys.stdout, sys.stderr
        self.lock = threading.Lock()
        threading.Thread(target=self._keep_reporting, daemon=True).start()

    def progress(self, done: int, total: int) -> None:
        self.reached = (done, total)

    def send(self, **message: Any) -> None:
        with self.lock:
            try:
                print(json.dumps({"progress": self.reached, **message}), file=self.pipe, flush=True)
            except OSError:  # the worker has died, so nobody wants the answer
                os._exit(1)

    def _keep_reporting(self) -> None:
        while True:
            self.send()
            time.sleep(_SECONDS_BETWEEN_REPORTS)


def _main(work: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    arguments = json.load(sys.stdin)
    reporter = _Reporter()
    django.setup()
    try:
        reporter.send(result=import_string(work)(arguments, reporter.progress))
    except Refusal as refusal:
        reporter.send(refusal=str(refusal))


if __name__ == "__main__":
    _main(sys.argv[1])
