"""Rate limits, by address. A whole club shares one, so they are sized for a club night."""

from typing import Any

from rest_framework.throttling import SimpleRateThrottle


class ByAddress(SimpleRateThrottle):
    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"throttle:{type(self).__name__}:{self.get_ident(request)}"

    @classmethod
    def refuses(cls, request: Any) -> bool:
        """For a page, which DRF does not throttle by itself."""
        return not cls().allow_request(request, None)  # type: ignore[arg-type]


class Calculations(ByAddress):
    rate = "3000/min"


class NewGames(ByAddress):
    rate = "120/hour"


class Notes(ByAddress):
    rate = "300/hour"


class Forecasts(ByAddress):
    rate = "120/hour"
