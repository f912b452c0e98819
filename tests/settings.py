import atexit
import os
import shutil
import tempfile

# A data folder of its own for each test process, so that no test can touch a real site.
os.environ["PRAETORIUM_HOME"] = tempfile.mkdtemp(prefix="praetorium-tests-")
atexit.register(shutil.rmtree, os.environ["PRAETORIUM_HOME"], ignore_errors=True)
# Playwright leaves an event loop running in the main thread, which Django would object to.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# Tests run side by side, and one process's worker must not take another's tasks.
if "REDIS_URL" in os.environ and (worker := os.environ.get("PYTEST_XDIST_WORKER")):
    os.environ["REDIS_URL"] = os.environ["REDIS_URL"].rpartition("/")[0] + f"/{worker[2:]}"

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SITE_KEPT_SECONDS = 10**9  # so that no count of queries depends on the clock
CHANNEL_HOSTS = PUSH_HOSTS = []  # a test allows only the server that it has started
WHITENOISE_AUTOREFRESH = True  # or every test client would list all the static files

DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since threads cannot share SQLite's in-memory database safely.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
