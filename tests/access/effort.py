"""PRAETORIUM_THOROUGH=50 has the tests that make up their own input try fifty times as much."""

import os

EFFORT = int(os.environ.get("PRAETORIUM_THOROUGH", 1))
