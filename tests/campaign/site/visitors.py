from urllib.parse import urlsplit

import requests
from bs4 import BeautifulSoup


class Visitor:
    """Calls the site by `name`, which only ever resolves to the loopback address."""

    def __init__(self, site, name):
        self.site, self.cookies = site, {}
        self.origin = f"http://{name}:{site.port}"

    def open(self, address, fields=None, files=None):
        self.path = address.removeprefix(self.origin)
        assert self.path.startswith("/"), f"{address} is not on {self.origin}"
        self.reply = requests.request(
            "POST" if fields else "GET",
            self.site.url + self.path,
            data=fields,
            files=files,
            headers={"Host": urlsplit(self.origin).netloc, "Origin": self.origin},
            cookies=self.cookies,
            allow_redirects=False,
        )
        self.cookies.update(self.reply.cookies.get_dict())
        if self.reply.is_redirect:
            return self.open(self.reply.headers["Location"])
        is_a_page = "html" in self.reply.headers["Content-Type"]
        return BeautifulSoup(self.reply.text if is_a_page else "", "html.parser")

    def send(self, address, to=None, files=None, **fields):
        """Opens the page, and sends a form from it."""
        hidden = self.open(address).main.select("[name=csrfmiddlewaretoken], [name=next]")
        return self.open(
            to or self.path, {each["name"]: each["value"] for each in hidden} | fields, files
        )
