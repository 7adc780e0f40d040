"""Regular expressions that are compiled on first use.

The readers of text have hundreds. Compiling them all takes a tenth of a second, and a check often reads no text.
"""

import re
from typing import Any, cast


class LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Called once for each method. From then on, the compiled pattern's own method is found directly."""
        found = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found

    def __eq__(self, other: object) -> bool:
        """So that a match's `re` equals the pattern that found it."""
        return re.compile(self.pattern, self._flags) == other

    def __hash__(self) -> int:
        return hash(re.compile(self.pattern, self._flags))


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """In place of `re.compile`. Call the result's methods: the functions of `re` do not accept it."""
    return cast(re.Pattern[str], LazyPattern(pattern, flags))
