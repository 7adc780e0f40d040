"""Finds the key that a misspelt one was meant to be."""

from collections.abc import Collection
from difflib import get_close_matches

from kb.errors import Reason, because

MAX_KEY = 40


def nearest_key(key: str, valid: Collection[str], likeness: float) -> str | None:
    return next(iter(get_close_matches(key[:MAX_KEY].lower(), valid, 1, likeness)), None)


def suggestion(key: str, valid: Collection[str]) -> Reason | None:
    """For a slip ("modle"), then for a longer or a shorter name ("gpu_name", "quant", "tps"), then for any likeness."""
    key = key[:MAX_KEY].lower().replace("-", "_")
    related = [one for one in valid if key.startswith(f"{one}_") or one.startswith(key) or key == _initials(one)]
    name = nearest_key(key, valid, 0.8) or nearest_key(key, related, 0) or nearest_key(key, valid, 0.6)
    return because("nearest-key", name=name) if name and key else None


def hint(key: str, valid: Collection[str]) -> Reason:
    """The nearest key, or all of them if none is near."""
    return suggestion(key, valid) or because("valid-keys", keys=", ".join(valid))


def _initials(key: str) -> str:
    return "".join(word[0] for word in key.split("_"))
