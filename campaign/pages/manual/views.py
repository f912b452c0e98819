"""The pages of docs/, read inside the site."""

import posixpath
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

CONTENTS = {
    "To begin": ("first-campaign", "first-game", "glossary"),
    "For players": ("player", "logger", "other-rules", "club-night", "chronicle", "notices"),
    "For organisers": ("organiser", "army-lists", "maps", "scenarios"),
    "For umpires": ("umpire",),
    "The rules": ("rules/campaign", "rules/field-battle", "rules/siege", "rules/troops"),
    "For whoever runs the site": (
        *("site", "hosting/laptop", "hosting/container", "hosting/processes"),
        *("deployment", "data"),
    ),
    "For programmers": ("api", "python", "architecture", "performance", "credits"),
}
_MARKDOWN = MarkdownIt("js-default")


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    sections: list[tuple[str, str]]
    html: SafeString


@cache
def read(name: str) -> Page:
    tokens = _MARKDOWN.parse((settings.RESOURCES / "docs" / f"{name}.md").read_text("utf-8"))
    sections = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = anchor = slugify(following.content)
            if token.tag == "h2":
                sections.append((anchor, following.content.replace("`", "")))
        token.attrs.pop("style", None)  # a column's alignment, which the content policy forbids
        for child in token.children or ():
            _point_into_the_site(child, name)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # What scrolls sideways on a phone must be in reach of a keyboard too.
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(name, tokens[1].content, sections, mark_safe(html))


def _point_into_the_site(token: Token, here: str) -> None:
    if token.type == "image":
        token.attrs["src"] = static(str(token.attrs["src"]).partition("/static/")[2])
    target, mark, anchor = str(token.attrs.get("href", "")).partition("#")
    if target.endswith(".md") and "://" not in target:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(here), target[:-3]))
        token.attrs["href"] = reverse("manual-page", args=[name]) + mark + anchor


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    parts = {part: [read(name) for name in names] for part, names in CONTENTS.items()}
    return render(request, "campaign/pages/manual/contents.html", {"parts": parts})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if not any(name in names for names in CONTENTS.values()):
        raise Http404
    return render(request, "campaign/pages/manual/page.html", {"page": read(name)})
