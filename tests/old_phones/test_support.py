"""The styles and scripts use nothing that Safari on iOS 15.4 lacks."""

import json
import re
from pathlib import Path

import pytest

from tests.old_phones.table import TABLE

ROOT = Path(__file__).parents[2]
TOO_NEW = {part: set(names.split()) for part, names in json.loads(TABLE.read_text()).items()}

# These are for a mouse, a printer or Windows, or a page is only a little plainer without them.
EXTRAS = {"cursor", "resize", "page", "break-after", "forced-colors", "forced-color-adjust"}
EXTRAS |= {"text-wrap", "field-sizing", "overscroll-behavior", "scrollbar-width"}
# Our own names, which some newer part of the browser happens to share.
OUR_OWN = {"drop"}
# Behind a button that shows only in a browser that has push.
FOR_PUSH = {"Notification", "requestPermission"}

# New ways of writing, which the table has no name to search for. Each has its version of Safari.
NEW_CSS = {
    "a range in a media query (16.4)": r"@media[^{]*[<>]",
    "nesting (16.5)": r"&|\{[^{}@]*;[^{}]*\{",
    "safe alignment (17.6)": r":\s*safe\s",
    "content's alternative text, with no plain one first (17.4)": r"(?<!\"; )content:[^;}]*\"\s*/",
    "a container's or a line's unit (16)": r"\d(?:cq[whib]|r?lh)\b",
}
NEW_SCRIPT = {
    "FormData's submitter (16.4)": r"new FormData\([^()]*,",
    "looking behind in a pattern (16.4)": r"\(\?<[=!]",
    "a static block (16.4)": r"\bstatic\s*\{",
    "import attributes (17.2)": r"\bwith\s*\{\s*type",
}


def _found(text, parts, syntax):
    used = {each for part, names in parts.items() for each in TOO_NEW[part].intersection(names)}
    needed = {each for each in used - OUR_OWN - FOR_PUSH if each.partition(":")[0] not in EXTRAS}
    return needed | {name for name, pattern in syntax.items() if re.search(pattern, text)}


def too_new_in_css(text):
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    declarations = re.findall(r"(?<=[{;])\s*([a-z-]+)\s*:([^;{}]+)(?=[;}])", text)
    prefixed = set(re.findall(r"-webkit-([a-z-]+)", text))
    parts = {
        "properties": {name for name, _ in declarations} - prefixed,
        "values": [f"{name}:{word}" for name, value in declarations for word in value.split()],
        "functions and units": re.findall(r"([a-z-]+)\(", " ".join(v for _, v in declarations)),
        "selectors": re.findall(r":([a-z-]+)", text),
        "at-rules": re.findall(r"@([a-z-]+)", text),
        "media features": re.findall(r"\(([a-z-]+)", " ".join(re.findall(r"@media[^{]*", text))),
    }
    return _found(text, parts, NEW_CSS)


def too_new_in_script(text):
    text = re.sub(r"(?m)(?:^|\s)//.*|/\*[\s\S]*?\*/", "", text)
    parts = {
        "globals": re.findall(r"(?<![\w.])(\w+)[.(]", text),
        "statics": re.findall(r"\b[A-Z]\w+\.\w+", text),
        "members": re.findall(r"\.(\w+)\(", text),
    }
    return _found(text, parts, NEW_SCRIPT)


@pytest.mark.parametrize(("suffix", "check"), [("css", too_new_in_css), ("js", too_new_in_script)])
def test_nothing_is_too_new(suffix, check):
    files = [each for top in ("campaign", "games") for each in (ROOT / top).rglob(f"*.{suffix}")]
    found = {str(each.relative_to(ROOT)): check(each.read_text("utf-8")) for each in files}

    assert len(found) > 10
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("check", "text"),
    [
        (too_new_in_css, "a { fill: color-mix(in srgb, red 9%, blue); }"),
        (too_new_in_css, "@media (width >= 56rem) { a { order: 1; } }"),
        (too_new_in_css, "@media (scripting: enabled) { a { order: 1; } }"),
        (too_new_in_css, "a { grid-template-rows: subgrid; }"),
        (too_new_in_css, "a { container-type: size; }"),
        (too_new_in_css, "input:user-invalid { order: 1; }"),
        (too_new_in_script, "fetch(url, { signal: AbortSignal.timeout(10) });"),
        (too_new_in_script, "new FormData(form, submitter);"),
        (too_new_in_script, "form.requestSubmit();"),
        (too_new_in_script, "taps.toSorted();"),
    ],
)
def test_what_is_too_new_would_be_noticed(check, text):
    assert len(check(text)) == 1
