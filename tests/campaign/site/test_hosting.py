"""The ways to host, as far as they can be run with no container engine."""

import shutil
import subprocess
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import requires
from pathlib import Path

import pytest
import requests
import yaml
from bs4 import BeautifulSoup
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.services.servers import PostgreSQL, free_port, wait_until
from tests.services.sites import Process, Site

ROOT = Path(__file__).parents[3]


@pytest.mark.skipif(
    not (PostgreSQL.programs() and shutil.which("redis-server")), reason="No servers"
)
def test_the_compose_files_services_start_in_its_own_order_and_become_healthy():
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    needs = {name: each.get("depends_on", {}) for name, each in services.items()}
    with Site(scaled=True) as site:
        finished = {}
        for name in TopologicalSorter(needs).static_order():
            for other, wanted in needs[name].items():
                if wanted["condition"] == "service_completed_successfully":
                    assert finished[other] == 0
                elif wanted["condition"] == "service_healthy" and other == "web":
                    wait_until(site.answers, f"the health that {name} waits for", 20)
            if "build" in services[name]:
                command, *arguments = services[name]["command"].split()
                if command == "up":
                    site.start(*arguments, "--host", "127.0.0.1").wait_for("Praetorium")
                else:
                    finished[name] = site.command(command, *arguments).returncode
        wait_until(site.answers, "the site")
        assert "ERROR" not in site.log


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not on PATH")
def test_one_process_takes_its_port_from_the_host_and_works_behind_a_tls_proxy(certificate):
    here = f"https://127.0.0.1:{free_port()}"
    with Site(PRAETORIUM_URL=here, PRAETORIUM_PROXY="*") as site, requests.Session() as browser:
        process = Process(site.environment | {"PORT": str(site.port)})
        site.callback(process.stop)
        (site.home / "Caddyfile").write_text(
            "{\nadmin off\nauto_https off\n}\n"
            f"{here} {{\nbind 127.0.0.1\ntls {certificate} {certificate}\n"
            f"reverse_proxy 127.0.0.1:{site.port}\n}}\n"
        )
        own = {"HOME": str(site.home)}
        proxy = subprocess.Popen([shutil.which("caddy"), "run"], cwd=site.home, env=own)
        site.callback(proxy.wait)
        site.callback(proxy.kill)
        first = process.wait_for("first account").split()[-1]
        wait_until(site.answers, "the site")
        browser.trust_env, browser.verify = False, str(certificate)

        page = browser.get(first)
        token = BeautifulSoup(page.text, "html.parser").find(attrs={"name": "csrfmiddlewaretoken"})
        fields = {"username": "livia", "password1": "alea iacta est", token["name"]: token["value"]}
        browser.post(page.url, fields, headers={"Origin": here})

        page = browser.get(f"{here}/site/")
        assert "Deadlines are running" in page.text
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in browser.cookies)


def test_every_package_that_the_site_needs_is_pinned_in_its_own_requirements():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = {canonicalize_name(it.name): it for it in map(Requirement, listed)}
    assert all(str(it.specifier).startswith("==") for it in pins.values())
    for pin in (it for it in pins.values() if not it.marker or it.marker.evaluate()):
        for need in map(Requirement, requires(pin.name) or ()):
            extras = ("", *pin.extras)
            if not need.marker or any(need.marker.evaluate({"extra": it}) for it in extras):
                assert canonicalize_name(need.name) in pins, f"{pin.name} needs {need.name}"
