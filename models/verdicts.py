"""Named findings about a series or a fit. Front ends give each its cause and remedy in words."""

from enum import StrEnum


class Verdict(StrEnum):
    # About the series
    TOO_FEW_SAMPLES = "too_few_samples"  # for M3, or for any model
    NO_INFORMATION = "no_information"  # no two measured values differ
    NO_FALL = "no_fall"
    RISING = "rising"  # it has only risen, so NO_FALL holds too
    RISING_AGAIN = "rising_again"
    TREATED = "treated"  # inside the window
    # About one best fit
    NOT_YET_SETTLED = "not_yet_settled"
    RATE_TOO_SLOW = "rate_at_slow_edge"
    RATE_TOO_FAST = "rate_at_fast_edge"
    PERIOD_TOO_SHORT = "period_at_edge"
    WAVE_UNDERSAMPLED = "wave_undersampled"  # still alive where gaps exceed half its period


class Doubt(StrEnum):
    """Why the samples do not determine a quantity."""

    NOT_YET_SETTLED = "not_yet_settled"  # the samples end while the curve is still moving
    BELOW_LIMIT = "below_limit"  # the last sample is a limit, not a value
    ABOVE_LIMIT = "above_limit"
    NO_CHANGE = "no_change"  # the curve starts where it settles, so nothing halves
    NO_WAVE = "no_wave"  # the evidence does not support an oscillation
    TOO_WIDE = "too_wide"  # the samples are too few or too noisy to narrow it down
    ON_THE_EDGE = "on_the_edge"  # a best fit's rate or period is at the edge of the search region
    # As the verdicts of the same names
    TOO_FEW_SAMPLES = "too_few_samples"
    NO_INFORMATION = "no_information"
    NO_FALL = "no_fall"
    RISING = "rising"
    RISING_AGAIN = "rising_again"
    # About the computation
    IMPRECISE = "imprecise"  # the importance weights have too heavy a tail to trust an interval
