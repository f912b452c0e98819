import re

import pytest
from django.conf import settings

from campaign.pages.manual import views as manual

DOCS = settings.RESOURCES / "docs"
NAMES = sorted(str(path.relative_to(DOCS).with_suffix("")) for path in DOCS.rglob("*.md"))


def test_every_page_is_in_the_contents_and_in_the_readme(client_for):
    contents = client_for().get("/manual/").text
    readme = (settings.RESOURCES / "README.md").read_text()

    assert sorted(re.findall(r'href="/manual/(.+?)/"', contents)) == NAMES
    assert sorted(set(re.findall(r"\(docs/([^)]+?)\.md", readme))) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_every_link_in_a_page_leads_to_a_page_and_a_heading(client_for, name):
    assert client_for().get(f"/manual/{name}/").status_code == 200
    for link in re.findall(r'href="(?!https?:)(.+?)"', manual.read(name).html):
        path, _, anchor = link.partition("#")
        target = client_for().get(path or f"/manual/{name}/")
        assert target.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in target.text, link


def test_nothing_but_the_manual_is_read(client_for):
    assert client_for().get("/manual/../README/").status_code == 404
