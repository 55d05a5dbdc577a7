"""A model's equation with its numbers, and the quantities that follow from it."""

from dsafit.components.series.summary import estimate_in_words
from dsafit.components.shared import numbers
from dsafit.components.shared.terms import per_day, theta_unit
from dsafit.models import Analysis

SUBSCRIPTS = "₀₁₂₃₄"
DERIVATIVES = ("x", r"\frac{dx}{dt}", *(rf"\frac{{d^{n}x}}{{dt^{n}}}" for n in (2, 3, 4)))


def latex(theta: list[float], *, system_noise: bool = False) -> str:
    order = len(theta) - 1
    terms = [f"{signed(theta[power + 1])}\\,{DERIVATIVES[power]}" for power in reversed(range(order))]
    right = r"\eta(t)" if system_noise else "0"
    return f"{DERIVATIVES[order]} {' '.join(terms)} {signed(-theta[0])} = {right}"


def signed(value: float) -> str:
    mantissa, _, power = f"{abs(value):.5g}".partition("e")
    return ("- " if value < 0 else "+ ") + mantissa + (rf"\times 10^{{{int(power)}}}" if power else "")


def parameter_table(analysis: Analysis, model: str, unit: str = "MFI") -> list[dict[str, str]]:
    """The drawn curve's own numbers, beside what the samples say of each."""
    assessment, curve, fit = analysis.assessments[model], analysis.result(model), analysis.fits.get(model)
    order = assessment.order
    rows = [
        (f"θ{SUBSCRIPTS[index]}", theta_unit(index, order, unit), curve.theta[index], estimate)
        for index, estimate in enumerate(assessment.theta_estimates)
    ]
    rows += [
        ("Settling level, θ₀/θ₁", unit, curve.settling_level, assessment.settling),
        ("Time to halve", "days", fit and fit.time_to_halve, assessment.time_to_halve),
        ("Dissipation rate", per_day(), fit and fit.dissipation_rate, assessment.dissipation_rate),
    ]
    if order > 1:
        period = next((mode.period for mode in fit.modes if mode.period), None) if fit else None
        rows.append(("Period", "days", period, assessment.period))
        rows.append(("Frequency", per_day("radians"), (fit and fit.frequency) or None, assessment.frequency))
    noise_unit = unit if analysis.noise == "constant" else "share of the level"
    rows.append((f"Measurement noise, {analysis.noise}", noise_unit, None, assessment.noise_size))
    return [
        {
            "Quantity": name,
            "Unit": measure,
            "This equation": "–" if value is None else numbers.number(value, 4),
            "Estimate (95% interval)": estimate_in_words(estimate),
        }
        for name, measure, value, estimate in rows
    ]


def solution_in_words(analysis: Analysis, model: str, unit: str = "MFI") -> str:
    """Where the curve starts, and for a best fit, the parts that it is made of."""
    primes = ("x", "x′", "x″", "x‴")
    initial = enumerate(analysis.result(model).initial)
    state = [f"{primes[n]} = {numbers.number(value, 4)} {per_day(unit, n)}" for n, value in initial]
    text = f"On day {numbers.day(analysis.samples.days[0])}, {numbers.listed(state)}."
    if fit := analysis.fits.get(model):
        parts = [
            (
                f"a wave with a period of {numbers.number(mode.period)} days and"
                if mode.period
                else "a decay with"
            )
            + f" a half-life of {numbers.number(mode.half_life)} days"
            for mode in fit.modes
        ]
        text += f" The curve is a constant level, plus {', plus '.join(parts)}."
    return text
