"""Work for the jobs' tests. A child process imports it, so it is kept small."""

import os
import time

from rules.reasons import Refusal


def add_up(numbers, progress):
    print("Stray output must not be taken for a message.")
    progress(len(numbers), len(numbers))
    return {"sum": sum(numbers), "process": os.getpid(), "niceness": os.nice(0)}


def refuse(arguments, progress):
    raise Refusal("The map has no places.")


def die(arguments, progress):
    os._exit(9)


def take_an_age(arguments, progress):
    print("The long job has begun.", flush=True)
    time.sleep(3600)
