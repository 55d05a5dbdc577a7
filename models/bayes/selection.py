"""Weigh the six models under each kind of noise, keep the better noise, and recommend a model."""

import math
from dataclasses import dataclass

import numpy as np

from ..catalogue import WEIGHED_MODELS, Model
from ..linear.best_fit import BestFits
from ..series import Floats, Noise
from .assessment import Assessment, assess
from .exploration import explore
from .importance import ImportanceSample
from .likelihood import Likelihood
from .posterior import Posterior
from .priors import PriorSettings
from .weights import log_mean_exp, normalised

CLOSE_ODDS = 3.0  # models whose evidence differs by less than this factor are not told apart

_ROUGH_DRAWS = 15
_OUT_OF_REACH = 3.0  # nats behind, on rough estimates, at which a kind of noise is given up


@dataclass(frozen=True)
class Recommendation:
    """The simplest model whose evidence is close to the best."""

    model: Model
    best: Model
    close: tuple[Model, ...]  # the others that the samples cannot tell from `model`
    odds_against_simpler: float | None


def recommend(log_evidence: dict[Model, float]) -> Recommendation:
    names = [name for name in WEIGHED_MODELS if name in log_evidence]
    best, margin = max(names, key=log_evidence.__getitem__), math.log(CLOSE_ODDS)
    model = next(name for name in names if log_evidence[name] >= log_evidence[best] - margin)
    close = tuple(
        name for name in names if name != model and abs(log_evidence[name] - log_evidence[model]) <= margin
    )
    simpler = [log_evidence[name] for name in names[: names.index(model)]]
    odds = math.exp(min(log_evidence[model] - max(simpler), 700)) if simpler else None
    return Recommendation(model, best, close, odds)


def weigh_models(
    candidates: list[BestFits], settings: PriorSettings
) -> tuple[Noise, dict[Model, Assessment]]:
    """Assess every model under the kind of noise, among those of `candidates`, with the most evidence."""
    # Exploring is cheap and finishing is not, so a kind of noise that is far behind is dropped in between.
    explored = {fits: list(explore(fits, settings)) for fits in candidates}
    rough = {fits: _rough_log_evidence(models) for fits, models in explored.items()}
    within_reach = [fits for fits in candidates if rough[fits] > max(rough.values()) - _OUT_OF_REACH]
    finished = {fits: [Posterior.of(*model) for model in explored[fits]] for fits in within_reach}
    chosen = max(finished, key=lambda fits: log_mean_exp(_log_evidences(finished[fits])))

    posteriors = finished.pop(chosen)
    runners_up = next(iter(finished.values()), [None] * len(posteriors))
    probabilities = normalised(_log_evidences(posteriors)).tolist()
    assessments = {}
    for posterior, runner_up, probability in zip(posteriors, runners_up, probabilities, strict=True):
        assessment = assess(chosen, posterior, runner_up, probability)
        assessments[assessment.name] = assessment
    return chosen.noise, {name: assessments[name] for name in WEIGHED_MODELS if name in assessments}


def _rough_log_evidence(models: list[tuple[Likelihood, ImportanceSample]]) -> float:
    """Of one kind of noise, from just enough draws to tell whether it is worth finishing."""
    for _, sample in models:
        sample.refine(_ROUGH_DRAWS, least_rounds=1)
    return log_mean_exp(np.array([log_mean_exp(sample.log_weights) for _, sample in models]))


def _log_evidences(posteriors: list[Posterior]) -> Floats:
    return np.array([posterior.log_evidence for posterior in posteriors])
