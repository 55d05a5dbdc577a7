import io
import zipfile

import pandas as pd

from dsafit.components.shared import spreadsheets

TEXTS = ["007", "=1+1", "{=SUM(1)}", "+A2", "-x", "@x", "https://example.org", 'θ, "é"']
TABLE = pd.DataFrame({"=name": TEXTS, "value": [-1.5, None, float("inf"), *range(5)]})


def test_text_stays_text_in_a_workbook():
    content = spreadsheets.to_xlsx({"Series": TABLE})
    table = pd.read_excel(io.BytesIO(content), "Series", header=None, na_filter=False, engine="calamine")
    rows = table.to_numpy().tolist()
    assert [row[0] for row in rows] == ["=name", *TEXTS]
    assert [row[1] for row in rows[1:5]] == [-1.5, "", "", 0]
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


def test_no_csv_cell_starts_a_formula_and_negative_numbers_stay_numbers():
    read = pd.read_csv(io.BytesIO(spreadsheets.to_csv(TABLE)), dtype=str, encoding="utf-8-sig")
    assert list(read.columns) == ["'=name", "value"]
    assert read.iloc[:, 0].tolist() == ["007", "'=1+1", "{=SUM(1)}", "'+A2", "'-x", "'@x", *TEXTS[-2:]]
    assert read.iloc[0, 1] == "-1.5"
