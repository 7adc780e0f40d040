"""What was seen, in the terms of the forecast: the speed of one request's generation."""

from typing import NamedTuple

from diagnostics.speed.forecast import Forecast
from diagnostics.speed.given import Given


class Observed(NamedTuple):
    speed: float
    total: float | None = None  # as given, over all requests
    with_prompt: float | None = None  # per request, before the prompt's time was taken out


def read_observed(given: Given, forecast: Forecast | None) -> Observed | None:
    reported, logged = given.number("speed.reported"), given.number("speed.logged")
    tokens, seconds = given.number("request.output_tokens"), given.number("request.seconds")
    if reported is not None:
        if _is_total_of_unknown_load(reported, given, forecast):
            return Observed(logged) if logged is not None else None
        requests = 1 if given.holds("speed.per_request") else max(given.number("request.concurrency") or 1, 1)
        observed = Observed(reported / requests, total=reported if requests > 1 else None)
        return _without_prompt(observed, given, forecast) if given.holds("speed.includes_prompt") else observed
    if logged is not None:
        return Observed(logged)
    return _without_prompt(Observed(tokens / seconds), given, forecast) if tokens and seconds else None


def _is_total_of_unknown_load(reported: float, given: Given, forecast: Forecast | None) -> bool:
    """Such a total says nothing of one request, unless it is too low even for one."""
    is_total = given.denies("speed.per_request") and not given.number("request.concurrency")
    return is_total and forecast is not None and reported >= forecast.low


def _without_prompt(observed: Observed, given: Given, forecast: Forecast | None) -> Observed:
    tokens, measured = given.number("request.output_tokens"), given.number("first_token.seconds")
    if not (tokens and observed.speed):
        return observed
    seconds = tokens / observed.speed
    # Without streaming, the "first token" comes with the last.
    if measured and tokens > 1 and measured < 0.98 * seconds:
        speed = (tokens - 1) / (seconds - measured)
    elif forecast and given.number("request.prompt_tokens"):
        # The prompt's time is only an estimate here, so it may not make the speed better than healthy.
        left = max(seconds - forecast.usual.all_prompts_seconds, tokens / forecast.expected)
        speed = max(tokens / left, observed.speed)
    else:
        return observed
    return observed._replace(speed=speed, with_prompt=observed.speed)
