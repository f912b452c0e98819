"""Rate limits, by address. A whole club shares one, so they are sized for a club night."""

from typing import Any

from rest_framework.throttling import SimpleRateThrottle

from rules.reasons import Refusal


class ByAddress(SimpleRateThrottle):
    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"throttle:{type(self).__name__}:{self.get_ident(request)}"

    @classmethod
    def refuses(cls, request: Any) -> bool:
        """For a page, which DRF does not throttle by itself."""
        return not cls().allow_request(request, None)  # type: ignore[arg-type]

    @classmethod
    def insist(cls, request: Any, what: str) -> None:
        """For a form with an hourly limit, so that it comes back as it was typed."""
        if cls.refuses(request):
            raise Refusal(f"Too many {what} from here. Try again in an hour.")


class Calculations(ByAddress):
    rate = "3000/min"


class NewGames(ByAddress):
    rate = "120/hour"


class Notes(ByAddress):
    rate = "300/hour"


class Forecasts(ByAddress):
    rate = "120/hour"
