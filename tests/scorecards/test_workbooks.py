import datetime
import io
import struct
import zipfile

import openpyxl
import pytest

from trente import BadInput
from trente.scorecards import workbooks
from trente.scorecards.reading import parse_score_card

ROWS = [["Noir", "Rouge", "First"], [32, 36.0, "red"], [], ["40", 3, "Rouge "]]
COUPS = [("noir", "inverse", 32, 36), ("rouge", "couleur", 40, 33)]
NOTES = [["Kept by Anna"], ["Monte Carlo, in May"]]


def xlsx(cells=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for place, value in dict(cells).items():
            sheet[place] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def ods(*rows):
    content = (
        '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body>'
        f'<office:spreadsheet><table:table table:name="Card">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    parts = {"content.xml": content, "META-INF/manifest.xml": "<manifest/>"}
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **parts)


def row(*cells, times=1):
    repeated = f'table:number-rows-repeated="{times}"'
    return f"<table:table-row {repeated}>{''.join(cells)}</table:table-row>"


def cell(text=None, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if text is None:
        return start + "/>"
    return f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'


def test_a_sheet_is_read_with_the_spreadsheets_own_row_numbers():
    rows = [[], [], [None, None, "My card"], *([None, None, *each] for each in ROWS)]
    for card in (
        parse_score_card(xlsx(Card=rows)),
        parse_score_card(xlsx(Card=rows[:2] + rows[1:2] + rows[3:])),
    ):
        assert (card.coups, list(card.lines)) == (COUPS, [5, 7])


def test_dates_and_truth_values():
    day = datetime.date(2026, 5, 1)
    card = parse_score_card(
        xlsx(Card=[["Date", "Winner", "Couleur"], [day, "R", True], [day, "N", False]])
    )
    assert [coup[:2] for coup in card.coups] == [("rouge", "couleur"), ("noir", "inverse")]


def test_bare_winners_in_a_grid_are_read_across_and_it_is_said():
    card = parse_score_card(xlsx(Card=[["R", "R", "N"], ["N", "A", "R"]]))
    assert "".join(coup.result[0] for coup in card.coups) == "rrnnar"
    assert "across each row" in card.notes[0]


def test_a_row_of_winners_for_each_day():
    days = [datetime.date(2026, 5, day) for day in (1, 2)]
    card = parse_score_card(xlsx(Card=[[days[0], "R", "N", "N"], [days[1], "N", "A", "R"]]))
    assert "".join(coup.result[0] for coup in card.coups) == "rnnnar"


def test_the_one_sheet_with_coups_is_found():
    card = parse_score_card(xlsx(Notes=NOTES, Card=ROWS, Empty=[]))
    assert card.coups == COUPS
    assert "only sheet 'Card' is read" in card.notes[0]


def test_between_two_cards_the_user_chooses():
    data = xlsx(May=ROWS, June=[["RNN"]])
    with pytest.raises(BadInput, match=r"'May' and 'June' .* --sheet"):
        parse_score_card(data)
    assert len(parse_score_card(data, sheet="june").coups) == 3
    with pytest.raises(BadInput, match="unknown sheet 'April'"):
        parse_score_card(data, sheet="April")


def test_an_error_names_its_sheet_and_row():
    with pytest.raises(BadInput, match="sheet 'Card': line 5: noir has '41'"):
        parse_score_card(xlsx(Notes=NOTES, Card=[*ROWS, [41, 32]]))


def test_a_coup_of_formula_errors_is_not_lost_in_silence():
    card = parse_score_card(xlsx(Card=[*ROWS, ["#N/A", "#N/A"], [32, 33]]))
    assert "error (the first is A5)" in card.notes[0]


def test_ods_with_repeats_and_the_empty_cells_that_fill_a_sheet():
    data = ods(
        row(cell("noir"), cell("rouge"), cell(times=16382)),
        row(cell(times=16384), times=3),
        row(cell("35", times=2), cell(times=16382), times=2),
        row(cell(times=16384), times=16_000_000),
    )
    card = parse_score_card(data)
    assert (card.coups, list(card.lines)) == ([("apres", None, 35, 35)] * 2, [5, 6])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xlsx({"XFD1048576": "x"}, Card=ROWS), "limit of 30,000,000 cells"),
        (ods(row(cell("R"), times=3_000_000)), "limit of 2,000,000 coups"),
        (ods(row(cell("R", times=16000), times=1_000_000)), "limit of 30,000,000 cells"),
        (ods(row(cell("R")), row(cell(), times=10**9), row(cell("N"))), "limit of 2,000,000"),
        (zipped(**{"xl/worksheets/sheet1.xml": "<row ></row>" * 2_100_000}), "limit of 2,000,000"),
        (xlsx(Card=ROWS)[:-100], "damaged"),
        (zipped(**{"card.csv": "RNNR"}), "no workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old xls file"),
        (xlsx(One=NOTES, Two=NOTES), "no sheet has a header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(BadInput, match=message):
        parse_score_card(data)


def test_a_workbook_that_unpacks_too_far_is_refused_whatever_size_it_claims(monkeypatch):
    monkeypatch.setattr(workbooks, "UNPACKED_MEGABYTES", 1)
    data = zipped(**{"xl/sharedStrings.xml": "<si/>" * 400_000})
    with pytest.raises(BadInput, match="unpacks to more than the limit"):
        parse_score_card(data)
    with pytest.raises(BadInput, match="damaged"):
        parse_score_card(data.replace(struct.pack("<I", 2_000_000), struct.pack("<I", 2_000)))
