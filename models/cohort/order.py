"""The cohort's order, by a vote in which only clear evidence counts.

Summing log evidence, or selecting by random effects, lets many near-ties add up to a higher order.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..analysis import ORDERS
from ..bayes.selection import CLOSE_ODDS

# Odds of k to 1 against a true model arise in at most 1 series in k. The vote asks for twice that.
NEEDED_SHARE = 2 / CLOSE_ODDS
_FEWEST_VOTES = 3


@dataclass(frozen=True)
class OrderVote:
    votes: dict[int, int]  # series that need exactly this order
    able: dict[int, int]  # series with enough samples for it

    def needing(self, order: int) -> int:
        return sum(count for each, count in self.votes.items() if each >= order)

    def quorum(self, order: int) -> int:
        """Votes that an order takes. In a cohort of a few series, a majority is enough."""
        majority = self.able[1] // 2 + 1
        return min(max(math.ceil(NEEDED_SHARE * self.able[order] - 1e-9), _FEWEST_VOTES), majority)

    @property
    def order(self) -> int:
        return max(order for order in ORDERS if self.needing(order) >= self.quorum(order))


def order_needed(log_evidence: Mapping[str, float]) -> int:
    """The lowest order, with or without system noise, whose evidence is close to the best."""
    close = max(log_evidence.values()) - math.log(CLOSE_ODDS)
    return min(int(name[1]) for name, value in log_evidence.items() if value >= close)


def vote_on_order(log_evidences: Iterable[Mapping[str, float]]) -> OrderVote | None:
    """From each series' log evidence by model. None when no series has any."""
    weighed = [each for each in log_evidences if each]
    needed = [order_needed(each) for each in weighed]
    able = {order: sum(f"M{order}" in each for each in weighed) for order in ORDERS}
    return OrderVote({order: needed.count(order) for order in ORDERS}, able) if weighed else None
