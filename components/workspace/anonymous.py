"""What is saved while identifiers are hidden: the data as shown, in place of the files, which name people."""

from dataclasses import replace

from dsafit import data
from dsafit.components.workspace import View, Work

COLUMNS = [*data.TIDY_COLUMNS, "vendor", "lot", "dilution"]


def anonymous(work: Work, view: View, shown: data.Dataset) -> tuple[Work, View]:
    samples = shown.samples[COLUMNS].rename(columns={"mfi": shown.unit})
    events = tuple(
        (patient, repr(event.moment), "", event.text, "")
        for patient in shown.antibodies
        for event in shown.events_of(patient)
    )
    source = data.Source("samples.csv", samples.to_csv(index=False).encode())
    options = data.ReadOptions(
        columns=(data.ColumnMap(((shown.unit, "mfi"),)),) if shown.unit != "MFI" else (),
        decimal=(("", "point"),),
        typed_events=events,
        cutoff=work.options.cutoff,
    )
    copy = replace(work, sources=(source,), options=options, synthetic=shown.synthetic)
    return copy, replace(view, group_by="")  # which is a heading from the user's file
