"""Spreadsheets in their own formats. Each sample has a title, then Imp (7), Hag (9) and an Ogre whose morale is a date."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest
from conftest import pick, write

SAMPLES = Path(__file__).parent / "workbooks"


def changed(sample, member, change):
    """Copy a sample with one member of its archive changed."""
    with zipfile.ZipFile(SAMPLES / sample) as old, zipfile.ZipFile(sample, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            if name == member:
                assert change(content) != content
                content = change(content)
            new.writestr(name, content)
    return sample


@pytest.mark.parametrize("sample", ["bog.xlsx", "bog.xls", "bog.ods"])
def test_a_workbook_by_name_in_a_folder_and_in_a_pipe(morale, sample):
    write("own/~$bog.xlsx", b"a lock file: morale")
    shutil.copy(SAMPLES / sample, "own")
    for flags, stdin in [(f"-f own/{sample}", None), ("-f own", None), ("", (SAMPLES / sample).read_bytes())]:
        ran = morale(f"check {flags} --format json", stdin=stdin)
        assert [pick(row, "name", "score") for row in ran.rows] == [("Imp", 7), ("Hag", 9)]
        (error,) = ran.err.splitlines()
        assert ":6: Ogre: morale: the spreadsheet has turned this into a date" in error


def test_a_percentage_is_read_as_it_is_shown(quick):
    changed("bog.xlsx", "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"<v>7</v>", b"<v>0.65</v>"))
    assert quick.one("check imp -f bog.xlsx -r adnd1e")["score"] == 65


@pytest.mark.parametrize(
    ("sample", "member", "old", "new"),
    [
        ("bog.xlsx", "xl/worksheets/sheet1.xml", b'r="C6"', b'r="XFD1048576"'),
        ("bog.ods", "content.xml", b"<table:table-row>", b'<table:table-row table:number-rows-repeated="999999999">'),
        ("bog.ods", "content.xml", b"Imp", b'<text:s text:c="99999999999"/>'),
    ],
)
def test_a_small_file_that_spans_a_vast_sheet_is_refused(morale, sample, member, old, new):
    changed(sample, member, lambda xml: xml.replace(old, new))
    assert "limit of 10,000,000 cells" in morale.fails(f"check -f {sample}")


def test_a_small_file_that_unpacks_past_the_limit_is_refused(quick, monkeypatch):
    monkeypatch.setattr("morale_cli.limits.FILE_BYTES", 2**20)
    changed("bog.xlsx", "xl/worksheets/sheet1.xml", lambda xml: xml + b" " * 2**21)
    assert "unpacks to over the limit" in quick.fails("check -f bog.xlsx")

    with zipfile.ZipFile("bog.xlsx") as archive:
        size = archive.getinfo("xl/worksheets/sheet1.xml").file_size
    understated = Path("bog.xlsx").read_bytes().replace(size.to_bytes(4, "little"), (100).to_bytes(4, "little"))
    write("bog.xlsx", understated)
    assert "not a workbook that can be read" in quick.fails("check -f bog.xlsx")


def test_an_xls_with_a_stray_cell_far_away_is_refused(morale):
    data = (SAMPLES / "bog.xls").read_bytes()
    cell = data.rindex(b"\xfd\x00\x0a\x00") + 4  # the row and the column of its last text
    write("bog.xls", data[:cell] + b"\xff\xff\xff\xff" + data[cell + 4 :])
    assert "limit of 10,000,000 cells" in morale.fails("check -f bog.xls")


def test_an_error_cell_is_a_problem(quick):
    changed("bog.xlsx", "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb'( t="n")?><v>7<', b' t="e"><v>#N/A<', xml))
    assert "Imp: morale: the spreadsheet shows the error #N/A" in quick.fails("check imp -f bog.xlsx")
    write("m.csv", "Name,Wis,Saves\nHag,14,#REF!\n")
    assert "#REF!" in quick.fails("check -f m.csv -r 5e")


def test_a_hidden_sheet_is_passed_over(quick):
    def hide(xml):
        return xml.replace(b' state="visible"', b"").replace(b"<sheet ", b'<sheet state="hidden" ')

    changed("bog.xlsx", "xl/workbook.xml", hide)
    assert "no header row" in quick.fails("check -f bog.xlsx")


@pytest.mark.parametrize(
    ("sample", "member", "old", "new"),
    [
        (
            "bog.xlsx",
            "xl/worksheets/sheet1.xml",
            rb"</sheetData>",
            rb'\g<0><mergeCells><mergeCell ref="C4:C6"/></mergeCells>',
        ),
        ("bog.ods", "content.xml", rb'office:value="7(\.0)?"', rb'\g<0> table:number-rows-spanned="3"'),
    ],
)
def test_a_merged_cell_counts_for_each_row(quick, sample, member, old, new):
    changed(sample, member, lambda xml: re.sub(old, new, xml))
    assert [row["score"] for row in quick.rows(f"check -f {sample}")] == [7, 7, 7]


@pytest.mark.parametrize(
    ("ruleset", "sheet", "scores"),
    [
        ("shadowdark", "Name,Wis\nA,2\nB,0\nC,-1", [2, 0, -1]),
        ("shadowdark", "Name,Wis,Cha\nA,2,-3\nB,1,1", [2, 1]),
        ("shadowdark", "Name,Str,Wis\nA,4,2\nB,1,1", [2, 1]),
        ("shadowdark", "Name,Wis mod\nA,2\nB,1", [2, 1]),
        ("shadowdark", "Name,Wis score\nA,2\nB,4", [-4, -3]),
        ("shadowdark", "Name,Wis\nA,2\nB,14", [-4, 2]),
        ("shadowdark", "Name,Wis\nA,2.0\nB,0.0", [2, 0]),
        ("d20", "Name,Morale\nA,5\nB,-2", [5, -2]),
    ],
)
def test_a_modifier_that_has_lost_its_plus(quick, ruleset, sheet, scores):
    write("m.csv", sheet)
    assert [row["score"] for row in quick.rows(f"check -f m.csv -r {ruleset}")] == scores


def test_small_numbers_that_could_be_scores_or_modifiers_are_a_problem(quick):
    write("m.csv", "Name,Wis\nA,2\nB,1")
    assert "scores or modifiers" in quick.fails("check -f m.csv -r shadowdark")
