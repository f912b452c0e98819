import threading
from concurrent.futures import ThreadPoolExecutor

from campaign.site import turnstile


def test_quick_requests_never_overlap(monkeypatch):
    monkeypatch.setattr(turnstile, "HEAD_START_SECONDS", 60)
    inside = []

    def application(environ, start_response):
        inside.append(environ)
        threading.Event().wait(0.002)
        together = len(inside)
        inside.pop()
        return together

    site = turnstile.Turnstile(application)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(site, range(20), range(20))) == {1}


def test_a_request_that_hangs_is_overtaken():
    both_inside = threading.Barrier(2, timeout=30)
    site = turnstile.Turnstile(lambda environ, start_response: both_inside.wait())

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(site, "ab", "ab")) == {0, 1}
