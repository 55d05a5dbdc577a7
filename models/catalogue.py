"""Every model that dsafit fits, with what the rest of the code needs to know of it."""

from enum import Enum, StrEnum, auto
from typing import Self


class Method(Enum):
    """How a model's curve is found."""

    LINEAR = auto()  # the best fit of a linear equation
    SMOOTHED = auto()  # the posterior mean path of a linear equation with system noise
    NONLINEAR = auto()  # the best fit of a nonlinear one


class Model(StrEnum):
    """Each equals its name, so `analysis.fits["M3"]` works. They are listed simplest first."""

    order: int
    method: Method

    M1 = "M1", 1, Method.LINEAR
    M2 = "M2", 2, Method.LINEAR
    M3 = "M3", 3, Method.LINEAR
    # System noise frees the whole path, so it counts for more than an order does.
    M1S = "M1S", 1, Method.SMOOTHED
    M2S = "M2S", 2, Method.SMOOTHED
    M3S = "M3S", 3, Method.SMOOTHED
    NM1 = "NM1", 2, Method.NONLINEAR
    NM2 = "NM2", 2, Method.NONLINEAR
    M4 = "M4", 4, Method.LINEAR

    def __new__(cls, name: str, order: int = 0, method: Method = Method.LINEAR) -> Self:
        model = str.__new__(cls, name)
        model._value_, model.order, model.method = name, order, method
        return model

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def linear(cls, order: int, *, system_noise: bool = False) -> "Model":
        return _LINEAR[order, system_noise]

    @property
    def system_noise(self) -> bool:
        return self.method is Method.SMOOTHED

    @property
    def free_numbers(self) -> int:
        """θ0…θn and the first state; a nonlinear model has two coefficients more."""
        return 2 * self.order + (3 if self.method is Method.NONLINEAR else 1)

    @property
    def days_needed(self) -> int:
        """Distinct days of samples."""
        return self.free_numbers + 1


_LINEAR = {
    (model.order, model.system_noise): model for model in Model if model.method is not Method.NONLINEAR
}

THESIS_MODELS = (Model.M1, Model.M2, Model.M3)
WEIGHED_MODELS = (*THESIS_MODELS, Model.M1S, Model.M2S, Model.M3S)  # those that have evidence
NEXT_MODELS = (Model.NM1, Model.NM2, Model.M4)  # in the order in which the thesis's procedure tries them
ORDERS = tuple(model.order for model in THESIS_MODELS)
