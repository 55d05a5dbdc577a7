"""The cohort's order, from the series' evidence pooled so that only clear evidence can raise it.

Summing log evidence, or selecting by random effects, lets many near-ties add up to a higher order. A plain
majority misses an order that most series are too noisy to show. So each order is put to a bet: that a fifth
of the series need it, against none.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..bayes.selection import CLOSE_ODDS
from ..catalogue import ORDERS, Model

Evidence = Mapping[Model, float]  # one series' log evidence, by model

SHARE_AT_STAKE = 0.2
POOLED_ODDS = 3.0  # that an order must reach
_HANDICAP = 2.0  # so that a dead heat counts against the higher order
_HIGHEST_ODDS = 100.0  # so that one or two odd series cannot carry a cohort


@dataclass(frozen=True)
class OrderVote:
    votes: dict[int, int]  # series that need exactly this order
    able: dict[int, int]  # series with enough samples for it
    log_odds: dict[int, float]  # pooled, for at least this order against any lower; from order 2

    @property
    def order(self) -> int:
        return max(
            (order for order, odds in self.log_odds.items() if odds >= math.log(POOLED_ODDS)), default=1
        )


def order_needed(evidence: Evidence) -> int:
    """The lowest order, with or without system noise, whose evidence is close to the best."""
    close = max(evidence.values()) - math.log(CLOSE_ODDS)
    return min(Model(model).order for model, value in evidence.items() if value >= close)


def vote_on_order(evidences: Iterable[Evidence]) -> OrderVote | None:
    """None when no series has any evidence. A series has no say on an order that it cannot carry."""
    weighed = [each for each in evidences if each]
    if not weighed:
        return None
    needed = [order_needed(each) for each in weighed]
    able = {order: [each for each in weighed if Model.linear(order) in each] for order in ORDERS}
    return OrderVote(
        {order: needed.count(order) for order in ORDERS},
        {order: len(able[order]) for order in ORDERS},
        {order: sum(_log_support(each, order) for each in able[order]) for order in ORDERS[1:]},
    )


def _log_support(evidence: Evidence, order: int) -> float:
    """Positive only if the series itself needs the order."""
    higher = max(value for model, value in evidence.items() if Model(model).order >= order)
    lower = max(value for model, value in evidence.items() if Model(model).order < order)
    most = _HIGHEST_ODDS if order_needed(evidence) >= order else _HANDICAP
    odds = math.exp(min(higher - lower, math.log(most))) / _HANDICAP
    return math.log(1 - SHARE_AT_STAKE + SHARE_AT_STAKE * odds)
