#!/bin/sh
# Double-click to run the club's site on this Mac. See docs/hosting/laptop.md.
cd "$(dirname "$0")" || exit
PATH="$HOME/.local/bin:$PATH"
command -v uv >/dev/null || curl -LsSf https://astral.sh/uv/install.sh | sh
echo "Keep this window open while the club uses the site."
exec uv run --no-dev --python 3.11 manage.py up --host 0.0.0.0 --open "$@"
