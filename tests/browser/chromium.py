import shutil

# The shell has no window to draw, and takes three fifths of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)
