import os
import sys

# The tests start many processes, each of which would otherwise compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
