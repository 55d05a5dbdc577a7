"""A cohort: each series is summarised alone, then the summaries are compared."""

from .groups import GROUP_LEVEL, MOST_GROUPS, GroupComparison, QuantityComparison, compare_groups
from .order import POOLED_ODDS, SHARE_AT_STAKE, OrderVote, order_needed, vote_on_order
from .quantities import quantity_names
from .rank_tests import RankTest
from .summary import SIMULATIONS, Summary, least_squares_of, summarise
from .thesis import LOO_LEVEL, NRMSE_LEVEL, Contest, ThesisAnalysis, TTest, lowest_error, thesis_analysis

__all__ = [
    "GROUP_LEVEL",
    "LOO_LEVEL",
    "MOST_GROUPS",
    "NRMSE_LEVEL",
    "POOLED_ODDS",
    "SHARE_AT_STAKE",
    "SIMULATIONS",
    "Contest",
    "GroupComparison",
    "OrderVote",
    "QuantityComparison",
    "RankTest",
    "Summary",
    "TTest",
    "ThesisAnalysis",
    "compare_groups",
    "least_squares_of",
    "lowest_error",
    "order_needed",
    "quantity_names",
    "summarise",
    "thesis_analysis",
    "vote_on_order",
]
