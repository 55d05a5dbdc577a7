"""The beads that the user picked. Picks made on the page hold only for the donor type that was known then.

In `ReadOptions.beads`, such a patient's picks are followed by a mark, whose "bead" names that donor type.
"""

from collections.abc import Mapping

Picks = tuple[tuple[str, str, bool], ...]  # (patient or "" for all, bead, whether to read it)

_MARK = "picked for the donor type: "


def with_picks(picks: Picks, patient: str, donor: str, wanted: Mapping[str, bool]) -> Picks:
    """With these in place of the patient's earlier picks."""
    others = tuple(pick for pick in picks if pick[0] != patient)
    own = tuple((patient, bead, wanted[bead]) for bead in sorted(wanted))
    return (*others, *own, (patient, _MARK + donor, True)) if own else others


def standing_picks(picks: Picks, donors: Mapping[str, str]) -> tuple[dict[tuple[str, str], bool], list[str]]:
    """Whether to read each picked (patient, bead), and the patients whose picks a new donor type ended."""
    standing: dict[tuple[str, str], bool] = {}
    ended = []
    for patient, bead, wanted in picks:
        if not bead.startswith(_MARK):
            standing[patient, bead] = wanted
        elif patient in donors and donors[patient] != bead.removeprefix(_MARK):
            standing = {key: read for key, read in standing.items() if key[0] != patient}
            ended.append(patient)
    return standing, ended
