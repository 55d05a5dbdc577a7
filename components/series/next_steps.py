"""The procedure's next steps after M3, in words, rows and equations."""

from dsafit.components.series import equation
from dsafit.components.series.comparison import SHAPES
from dsafit.components.shared import numbers
from dsafit.models import NEXT_MODELS, Fit
from dsafit.models.nonlinear import CLEAR_LEAD, FEWEST_DAYS, NextSteps, NonlinearFit

CRITERION = "ΔAICc"
WHAT = (
    "Fits NM1, NM2 and M4, and adds them to the chart and the table. To be preferred, one must beat M1 to M3 "
    f"by {CLEAR_LEAD:.1f} in {CRITERION}, which charges for each parameter."
)
OURS = (
    "The forms of NM1 and NM2 are dsafit's own. These are best fits: they have no intervals and no forecast."
)


def verdict(steps: NextSteps) -> str:
    if not steps.fits:
        return f"The next steps need samples that change, on at least {FEWEST_DAYS} days."
    tried, model = numbers.listed(list(steps.fits)), steps.preferred or ""
    if model in NEXT_MODELS:
        text = f"{model} describes this series clearly better than M1 to M3, after paying for its parameters."
    else:
        text = f"Of {tried}, none is clearly better than {model} after paying for its parameters."
    if missing := [name for name in NEXT_MODELS if name not in steps.fits]:
        text += f" The samples are too few or too sparse for {numbers.listed(missing)}."
    return text


def joined(rows: list[dict[str, str]], steps: NextSteps | None) -> list[dict[str, str]]:
    """The comparison table with a row for each further model, and a column in which they can be compared."""
    if not (steps and steps.fits):
        return rows
    further = [
        dict.fromkeys(rows[0], "–")
        | {"Model": name, "Can describe": SHAPES[name], "NRMSE": numbers.nrmse(fit.nrmse)}
        for name, fit in steps.fits.items()
    ]
    scores: dict[str, str] = {name: f"{score:,.1f}" for name, score in steps.aicc.items()}
    return [row | {CRITERION: scores.get(row["Model"], "–")} for row in rows + further]


def latex(fit: Fit | NonlinearFit) -> str:
    if isinstance(fit, Fit):
        return equation.latex(fit.theta.tolist())
    damping, stiffness = _polynomial(fit.damping), _polynomial(fit.stiffness)
    return rf"y'' + {damping}\,y' + {stiffness}\,y = 0,\quad y = x {equation.signed(-fit.settling_level)}"


def _polynomial(coefficients: tuple[float, ...]) -> str:
    powers = ("", r"\,y", r"\,y^2")
    terms = [equation.signed(each) + power for each, power in zip(coefficients, powers, strict=True) if each]
    text = " ".join(terms).removeprefix("+ ")
    return f"({text})" if len(terms) > 1 else text
