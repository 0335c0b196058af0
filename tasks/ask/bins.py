"""The ranges that counts are classified into."""

import math
from bisect import bisect_left

BINS = ((0, 0), (1, 3), (4, 10), (11, 100), (101, math.inf))
BIN_NAMES = ("0", "1-3", "4-10", "11-100", "101+")


def bin_of(count: float) -> int:
    return bisect_left(BINS, count, key=lambda limits: limits[1])
