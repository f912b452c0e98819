"""Harms a real site while it is played on: python -m tests.faults {embedded,scaled} [--kills N]"""

import argparse
from importlib import import_module

from tests.services.sites import Site, joined

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("stack", choices=["embedded", "scaled"])
parser.add_argument("--kills", type=int, default=50)
arguments = parser.parse_args()

with joined(Site(scaled=arguments.stack == "scaled", PRAETORIUM_LOG_LEVEL="DEBUG")) as site:
    drills = import_module("tests.faults.drills")  # its models need Django set up first
    for drill, outcome in getattr(drills, arguments.stack)(site, arguments.kills):
        print(f"{drill}: {outcome}", flush=True)
