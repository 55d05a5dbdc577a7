"""Files in, a dataset out: bytes, then grids of cells, then recognised tables, then tidy ones."""

from collections.abc import Iterator, Sequence
from functools import partial

from .cells.conventions import Conventions
from .dataset import Dataset
from .errors import InputError, listed
from .files import grids_of
from .files.grid import Block, Grid
from .limits import check_limit
from .options import TYPED_HEADINGS, ReadOptions, Source
from .roles import VALUE_ROLES
from .tables.finding import tables_in
from .tables.screening import screen_file, unknown_columns
from .tables.table import Layout, Table
from .tidy.assembly import assemble
from .tidy.error_names import settle_error_names
from .tidy.fields import fields_of
from .tidy.name_case import settle_name_case
from .tidy.naming import default_names
from .tidy.records import Records
from .tidy.titled import settle_titles
from .tidy.whose import check_whose

_DEFAULTS = ReadOptions()
_EVIDENCE = {
    "date_order": ("date", "transplant_date", "run_date", ""),
    "decimal": ("day", "values", *VALUE_ROLES, "function", ""),
}


def read(sources: Sequence[Source], options: ReadOptions = _DEFAULTS) -> Dataset:
    """Read the files together, or raise `InputError`."""
    if not sources:
        raise InputError("There are no files to read.")
    check_limit("bytes", sum(len(source.content) for source in sources), _only_file(sources))
    files = list(_tables_by_file(sources, options))
    tables = [table for file in files for table in file]
    _check_mappings(tables, options)
    settle_error_names(tables, options)
    first_typed = len(tables)
    files += [tables_in(grid, ()) for grid in _typed_grids(options)]
    tables = [table for file in files for table in file]

    known_patients = _listed_patients(tables)
    settle_titles(tables, known_patients)
    names = default_names(tables, known_patients, options)
    fields = []
    for file in files:
        conventions = Conventions(options, partial(_evidence, file))
        for table in file:
            is_read = table.layout is not Layout.SKIPPED and len(table.rows)
            defaults = names[table].defaults if table in names else {}
            fields.append(fields_of(table, conventions, defaults) if is_read else {})
    records = Records(tables, fields, first_typed)
    settle_name_case(records, options)
    check_whose(records, names, options)
    return assemble(records, options)


def _only_file(sources: Sequence[Source]) -> str:
    return sources[0].name if len(sources) == 1 else ""


def _tables_by_file(sources: Sequence[Source], options: ReadOptions) -> Iterator[list[Table]]:
    sizes = dict.fromkeys(("rows", "cells", "tables"), 0)
    for source in sources:
        if (source.name, "") in options.skipped and len(sources) > 1:
            continue
        grids = [grid.edited(options.edits) for grid in grids_of(source, options)]
        tables = [table for grid in grids for table in tables_in(grid, options.columns)]
        sizes["rows"] += sum(len(grid.codes) for grid in grids)
        sizes["cells"] += sum(grid.codes.size for grid in grids)
        sizes["tables"] += len(tables)
        for what, size in sizes.items():
            check_limit(what, size, _only_file(sources))
        screen_file(tables, {sheet for file, sheet in options.skipped if file == source.name})
        yield tables


def _check_mappings(tables: list[Table], options: ReadOptions) -> None:
    """Samples under unusual headings, or under a mistyped mapping, can pass for a side table."""
    if not tables:
        raise InputError("Every file is skipped, so there are no samples to read.")
    present = {heading.casefold() for table in tables for heading in table.heads.headings}
    wanted = [heading for each in options.columns if not each.headings for heading, _ in each.roles]
    if absent := [heading for heading in wanted if heading.casefold().strip() not in present]:
        raise InputError(
            f"No table has a column named {listed(absent)}. "
            f"The first has {listed(tables[0].heads.headings, 20)}."
        )
    if not any(table.layout.has_samples for table in tables):
        for table in tables:
            if table.columns("", "function") and len(table.rows):
                raise unknown_columns(table)


def _typed_grids(options: ReadOptions) -> Iterator[Grid]:
    for option, headings in TYPED_HEADINGS.items():
        if rows := getattr(options, option):
            yield Grid.of(f"Typed-in {option.removeprefix('typed_')}", "", [headings, *rows])


def _listed_patients(tables: list[Table]) -> set[str]:
    side = [table for table in tables if not table.layout.has_samples]
    return {text for table in side for block in table.blocks("patient") for text in block.texts().ravel()} - {
        ""
    }


def _evidence(file: list[Table], matter: str) -> Iterator[Block]:
    return (block for table in file for role in _EVIDENCE[matter] for block in table.blocks(role))
