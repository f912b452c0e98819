"""Runs a command with DATABASE_URL and REDIS_URL set to servers that last as long as it does."""

import os
import subprocess
import sys

from tests.services.servers import PostgreSQL, Redis

if __name__ == "__main__":
    with PostgreSQL() as postgres, Redis() as redis:
        environment = {**os.environ, "DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
