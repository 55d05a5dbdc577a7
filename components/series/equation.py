"""A model's equation with its numbers, and the quantities that follow from it."""

from dsafit.components.series.summary import estimate_in_words
from dsafit.components.shared import numbers
from dsafit.components.shared.terms import per_day, theta_unit
from dsafit.models import Analysis, Mode, Model

SUBSCRIPTS = "₀₁₂₃₄"
DERIVATIVES = ("x", r"\frac{dx}{dt}", *(rf"\frac{{d^{n}x}}{{dt^{n}}}" for n in (2, 3, 4)))


def latex(theta: list[float], *, system_noise: bool = False) -> str:
    order = len(theta) - 1
    terms = [f"{signed(theta[power + 1])}\\,{DERIVATIVES[power]}" for power in reversed(range(order))]
    if theta[0]:
        terms.append(signed(-theta[0]))
    right = r"\eta(t)" if system_noise else "0"
    return f"{DERIVATIVES[order]} {' '.join(terms)} = {right}"


def signed(value: float) -> str:
    mantissa, _, power = f"{abs(value):.5g}".partition("e")
    return ("- " if value < 0 else "+ ") + mantissa + (rf"\times 10^{{{int(power)}}}" if power else "")


def coefficient_table(analysis: Analysis, model: Model, unit: str = "MFI") -> list[dict[str, str]]:
    """The drawn curve's own θ, beside what the samples say of each."""
    return [
        {
            "Coefficient": f"θ{SUBSCRIPTS[index]}",
            "Unit": theta_unit(index, model.order, unit),
            "This equation": numbers.number(analysis.result(model).theta[index], 4),
            "Estimate (95% interval)": estimate_in_words(estimate),
        }
        for index, estimate in enumerate(analysis.assessments[model].theta_estimates)
    ]


def quantity_table(analysis: Analysis, model: Model, unit: str = "MFI") -> list[dict[str, str]]:
    """The findings that follow from the equation, as every other page gives them."""
    assessment = analysis.assessments[model]
    rows = [
        ("Settling level", unit, assessment.settling),
        ("Time to halve", "days", assessment.time_to_halve),
        ("Dissipation rate", per_day(), assessment.dissipation_rate),
    ]
    if model.order > 1:
        rows += [
            ("Period", "days", assessment.period),
            ("Frequency", per_day("radians"), assessment.frequency),
        ]
    noise_unit = unit if analysis.noise == "constant" else "share of the level"
    rows.append((f"Measurement noise, {analysis.noise}", noise_unit, assessment.noise_size))
    return [
        {"Quantity": name, "Unit": measure, "Estimate (95% interval)": estimate_in_words(estimate)}
        for name, measure, estimate in rows
    ]


def solution_in_words(analysis: Analysis, model: Model, unit: str = "MFI") -> str:
    """Where the curve starts, and for a best fit, the parts that it is made of."""
    primes = ("x", "x′", "x″", "x‴")
    initial = enumerate(analysis.result(model).initial)
    state = [f"{primes[n]} = {numbers.number(value, 4)} {per_day(unit, n)}" for n, value in initial]
    text = f"On day {numbers.day(analysis.samples.days[0])}, {numbers.listed(state)}."
    fit = analysis.fits.get(model)
    if fit and fit.theta[0] == 0:
        text += " θ₀ is held at 0, since no level can be negative."
    # A half-life is a time to halve by another name, so it is given only where that may be.
    if fit and not analysis.assessments[model].time_to_halve.doubt:
        text += f" The curve is a constant level, plus {', plus '.join(map(_mode_in_words, fit.modes))}."
    return text


def _mode_in_words(mode: Mode) -> str:
    half_life = f"a half-life of {numbers.number(mode.half_life)} days"
    if mode.period:
        return f"a wave with a period of {numbers.number(mode.period)} days and {half_life}"
    return f"a decay with {half_life}"
