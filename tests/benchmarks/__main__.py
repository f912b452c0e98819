"""Runs a benchmark: see docs/performance.md."""

import argparse
import json
from importlib import import_module

# Those that need a site, and whether it is to be on PostgreSQL and Redis.
ON_A_SITE = {
    "club-night": False,
    "crowd": True,
    "growth": False,
    "idle": False,
    "taps": False,
    "turnstile": False,
}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("name", choices=["peers", *ON_A_SITE])
parser.add_argument("--json", action="store_true", help="print one JSON document")
arguments = parser.parse_args()
module = f"tests.benchmarks.{arguments.name.replace('-', '_')}"

if arguments.name in ON_A_SITE:
    from tests.services.sites import Site, joined

    with joined(Site(scaled=ON_A_SITE[arguments.name])) as site:
        figures = import_module(module).run(site)
else:
    figures = import_module(module).run()

if arguments.json:
    print(json.dumps(figures))
else:
    for name, figure in figures.items():
        print(f"{name}: {figure}")
