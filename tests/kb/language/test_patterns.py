import gc
import re

import diagnostics.diagnose  # noqa: F401  (it imports every reader)
from kb.language.patterns import LazyPattern, regex


def test_a_pattern_keeps_its_flags():
    slow = regex("sl(o+)w", re.IGNORECASE)
    assert slow.search("so SLOOW")[1] == "OO" and slow.sub("fast", "Slow, slow") == "fast, fast"


def test_a_match_tells_which_pattern_found_it():
    slow, fast = regex("slow"), regex("fast")
    assert {slow: 1, fast: 2}[fast.match("fast").re] == 2


def test_a_pattern_is_not_compiled_until_it_is_used():
    assert regex("a{99999999999}").pattern == "a{99999999999}"


def test_every_pattern_of_the_readers_compiles():
    patterns = [one for one in gc.get_objects() if type(one) is LazyPattern]
    assert len([one.groups for one in patterns]) > 100
