"""The patients that titles name, seen beside the other titles and the side tables."""

from collections import Counter, defaultdict
from dataclasses import replace

from ..errors import quoted
from ..tables.finding import title_rows
from ..tables.table import Table
from ..tables.titles import names_patient_vaguely, other_names
from .naming import is_part


def settle_titles(tables: list[Table], known_patients: set[str]) -> None:
    in_file: dict[tuple[str, str], list[Table]] = defaultdict(list)
    for table in _titled(tables):
        if not is_part(table.grid.sheet):
            in_file[table.grid.file, _patient(table)].append(table)
    for (_, patient), same in in_file.items():
        _check_shared(patient, same, known_patients)
    _point_out_namesakes(_titled(tables))
    if known_patients:
        _take_listed_names(_titled(tables), known_patients)


def _titled(tables: list[Table]) -> list[Table]:
    with_samples = (table for table in tables if table.layout.has_samples)
    return [table for table in with_samples if "patient" in table.title and not table.columns("patient")]


def _patient(table: Table) -> str:
    return str(table.title["patient"].texts()[0, 0])


def _check_shared(patient: str, tables: list[Table], known_patients: set[str]) -> None:
    """Sheets that are named like different patients, and whose titles all name the same one."""
    sheets = {table.grid.sheet for table in tables}
    if len(sheets) < 2 or all(patient in sheet for sheet in sheets):
        return
    if any(names_patient_vaguely(table.grid, title_rows(table)) for table in tables):
        for table in tables:
            del table.title["patient"]
            table.notes.append(f"{quoted(patient)} heads other sheets too, so it is not the patient.")
    elif sheets & {patient, *known_patients}:  # most likely a sheet was copied, title and all
        for table in tables:
            if patient not in table.grid.sheet:
                table.warnings.append(f"read as patient {quoted(patient)}, as its title says.")


def _point_out_namesakes(tables: list[Table]) -> None:
    """Two people can share a name, and their sheets then look alike."""
    first: dict[tuple[object, ...], str] = {}
    for table in tables:
        patient, sheet = _patient(table), table.grid.sheet
        other = first.setdefault((table.grid.file, patient, table.heads.headings), sheet)
        if other != sheet and not any(map(str.isdigit, patient)) and not table.warnings:
            table.warnings.append(f"joined to sheet {quoted(other)}, as both are headed {quoted(patient)}.")


def _take_listed_names(tables: list[Table], known_patients: set[str]) -> None:
    """A side table's "007" is the title's "007 - Roe", but its "Roe" is not both Ann and Bo."""
    listed: dict[str, set[str]] = defaultdict(set)
    for table in tables:
        patient = _patient(table)
        names = {patient} if patient in known_patients else other_names(table.grid, title_rows(table))
        listed[patient] |= names & known_patients
    claims = Counter(name for names in listed.values() for name in names)
    for table in tables:
        match list(listed[_patient(table)]):
            case [name] if claims[name] == 1:
                table.title["patient"] = replace(table.title["patient"], values=[name])
