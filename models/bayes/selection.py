"""Weigh the six models under each kind of noise, keep the better noise, and recommend a model."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap

import numpy as np

from ..catalogue import WEIGHED_MODELS, Model
from ..linear.best_fit import BestFits
from ..series import Noise
from .assessment import Assessment, assess
from .exploration import explore
from .importance import ImportanceSample
from .likelihood import Likelihood, Paths
from .posterior import Posterior
from .priors import PriorSettings
from .weights import log_mean_exp, normalised

CLOSE_ODDS = 3.0  # models whose evidence differs by less than this factor are not told apart

_EFFECTIVE_DRAWS = 400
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
    explored = {best: list(explore(best, settings)) for best in candidates}
    for models in explored.values():
        for _, sample in models:
            sample.refine(_ROUGH_DRAWS, least_rounds=1)
    rough = {
        best: _total([log_mean_exp(sample.log_weights) for _, sample in models])
        for best, models in explored.items()
    }
    finished: dict[BestFits, Iterable[tuple[Posterior, Paths]]] = {
        best: starmap(_finish, models)
        for best, models in explored.items()
        if rough[best] > max(rough.values()) - _OUT_OF_REACH
    }
    best = next(iter(finished))
    if len(finished) > 1:  # otherwise only one model's paths, which are large, are held at a time
        finished = {best: list(models) for best, models in finished.items()}
        best = max(finished, key=lambda best: _total([model.log_evidence for model, _ in finished[best]]))
    assessments = sorted(starmap(partial(assess, best), finished[best]), key=lambda model: model.system_noise)
    chances = normalised(np.array([model.log_evidence for model in assessments])).tolist()
    return best.noise, {
        model.name: replace(model, probability=chance)
        for model, chance in zip(assessments, chances, strict=True)
    }


def _finish(likelihood: Likelihood, sample: ImportanceSample) -> tuple[Posterior, Paths]:
    sample.refine(_EFFECTIVE_DRAWS, least_rounds=3)
    return Posterior.of(likelihood, sample)


def _total(log_evidences: list[float]) -> float:
    return log_mean_exp(np.array(log_evidences))
