"""The thesis's Fig. 4.4, and its counterparts for leave-one-out error and system noise."""

from dsafit.components.cohort import findings
from dsafit.components.cohort.study import Study
from dsafit.components.plotting.box_plot import Box, box_plot
from dsafit.components.plotting.sheet import Sheet, Tile
from dsafit.components.plotting.style import BLUE, GREY, MODEL_PENS
from dsafit.models import Floats, Model

GAIN = "NRMSE(M2) − NRMSE(M3)"
_COLUMNS = 3


def order_sheet(study: Study) -> Sheet:
    thesis, tiles = study.thesis, []

    def names(model: Model) -> list[str]:
        return [" ".join(key) for key, summary in study.included.items() if model in summary.nrmse]

    def by_model(values: dict[Model, Floats]) -> list[Box]:
        return [
            Box(model, each, MODEL_PENS[model].colour, names=names(model))
            for model, each in values.items()
            if each.size
        ]

    if thesis.nrmse.test.n:
        boxes = [Box("Observed", thesis.nrmse.gains, BLUE, names=names(Model.M3))]
        if thesis.gains_under_m2.size:
            boxes.append(Box("If M2 were true", thesis.gains_under_m2, GREY, "diamond", names(Model.M3)))
        plot = box_plot(boxes, GAIN, "Box plot of each series' gain in NRMSE from M2 to M3", zero_line=True)
        tiles.append(Tile("M3's gain in fit", plot, findings.nrmse_finding(study)))
    if thesis.loo.test.n:
        boxes = [Box("Observed", thesis.loo.gains, BLUE, names=names(Model.M3))]
        description = "Box plot of each series' gain in leave-one-out error from M2 to M3"
        plot = box_plot(boxes, "Leave-one-out NRMSE, M2 − M3", description, zero_line=True)
        tiles.append(Tile("M3's gain in prediction", plot, findings.loo_finding(study)))
    if boxes := by_model(thesis.free_energy_leads):
        description = "Box plots of each series' free energy without system noise, less that with it"
        plot = box_plot(boxes, "Free energy, without − with", description, zero_line=True)
        tiles.append(Tile("System noise against none", plot, findings.system_noise_finding(study)))
    if len(tiles) < _COLUMNS and (boxes := by_model(thesis.errors)):
        plot = box_plot(boxes, "NRMSE", "Box plots of each series' NRMSE, by model", zero_line=True)
        tiles.append(Tile("Each model's error", plot, "In every series with enough samples for the model."))
    return Sheet("Model order", tuple(tiles), _COLUMNS, 2.9)
