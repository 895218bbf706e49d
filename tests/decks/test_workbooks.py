"""Workbooks. The samples were written by openpyxl, xlwt, odfpy and msoffcrypto-tool."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis.decks.cell_formats import as_shown
from tapis.decks.problems import Problem, Refused
from tapis.decks.workbooks import Sheet, likeliest_sheet, read_workbook
from tapis.host.runtime import SetupError, call, node
from tapis.texts import Text
from tests.decks.support import xlsb, zipped

SAMPLES = Path(__file__).parent.parent / "samples"
XLSX, XLS, ODS = ((SAMPLES / f"workbook.{end}").read_bytes() for end in ("xlsx", "xls", "ods"))


def pairs(sheet):
    return [(one.text, other.text) for one, other in sheet.draft("").deck().pairs]


def changed(content, old, new):
    archive = zipfile.ZipFile(io.BytesIO(content))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in files.values())
    return zipped({name: data.replace(old, new) for name, data in files.items()})


@pytest.mark.parametrize("content", [XLSX, XLS, ODS], ids=["xlsx", "xls", "ods"])
def test_sheets_read_as_a_person_would_write_them(content, monkeypatch):
    numbers, words = read_workbook(content)
    assert (numbers.name, words.name) == ("Nombres", "Mots")
    assert pairs(words) == [("été", "summer"), ("cœur", "heart")]
    assert pairs(numbers) == [
        ("7 × 8", "56"),
        ("un demi", "0,5"),
        ("Bastille", "14/07/1989"),
        ("oui; merci", '5" nail'),
    ]
    monkeypatch.setattr(Text, "language", "en")
    assert [second for _, second in pairs(numbers)[:3]] == ["56", "0.5", "14 July 1989"]


def with_password(xls):
    """Its second record becomes FILEPASS, as in a workbook that is encrypted."""
    second = xls.index(b"\xe1\x00\x02\x00\xb0\x04")
    return xls[:second] + b"\x2f\x00\x02\x00\x01\x00" + xls[second + 6 :]


def test_whatever_the_library_can_read_is_a_workbook():
    archive = zipfile.ZipFile(io.BytesIO(XLSX))
    files = {name: archive.read(name) for name in archive.namelist()}
    backslashes = {name.replace("/", "\\"): data for name, data in files.items()}
    at_the_root = {n.removeprefix("xl/"): data.replace(b"xl/", b"") for n, data in files.items()}
    for content in (zipped(backslashes), zipped(at_the_root), xlsb()):
        assert pairs(read_workbook(content)[-1])[0] == ("été", "summer")


FAR_ROW = b'repeated="1048000"><table:table-cell office:value-type="float" office:value="1" '
REFUSED = {
    "password": ((SAMPLES / "workbook-protected.xlsx").read_bytes(), Problem.WORKBOOK_PROTECTED),
    "ods password": (
        changed(ODS, b"</manifest:manifest>", b"<manifest:encryption-data/></manifest:manifest>"),
        Problem.WORKBOOK_PROTECTED,
    ),
    "xls password": (with_password(XLS), Problem.WORKBOOK_PROTECTED),
    "far xlsb": (xlsb(last_row=1_000_000), Problem.WORKBOOK_TOO_WIDE),
    "cut xlsx": (XLSX[:3000], Problem.WORKBOOK_DAMAGED),
    "cut xls": (XLS[:1500], Problem.WORKBOOK_DAMAGED),
    "far xlsx": (changed(XLSX, b'r="B4"', b'r="XFD1048576"'), Problem.WORKBOOK_TOO_WIDE),
    "far xls": ((SAMPLES / "workbook-far.xls").read_bytes(), Problem.WORKBOOK_TOO_WIDE),
    "far ods": (
        changed(ODS, b'repeated="1048000"><table:table-cell ', FAR_ROW),
        Problem.WORKBOOK_TOO_WIDE,
    ),
    "unpacked": (
        changed(XLSX, b"<sheetData>", b"<sheetData>" + b" " * 2**23),
        Problem.WORKBOOK_TOO_LARGE,
    ),
    "docx": (zipped({"word/document.xml": ""}), Problem.DOCUMENT),
    "zip": (zipped({"list.csv": "a;b"}), Problem.ARCHIVE),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    content, problem = REFUSED[name]
    with pytest.raises(Refused, match=problem.name):
        read_workbook(content)


def test_a_cover_sheet_is_passed_over():
    cover = Sheet("Cover", dict(enumerate([["Week 3", ""], ["Class", "CM2"], ["Good luck!", ""]])))
    assert likeliest_sheet([cover, *read_workbook(XLSX)]) == 1


def numfmt(code, number):
    """The page's own library, under Node."""
    script = """const [code, number] = JSON.parse(process.argv[1]);
      console.log(require("numfmt").format(code, number, {locale: "fr", leap1900: false}))"""
    try:
        return call([node(), "-e", script, json.dumps([code, number])], SAMPLES.parent.parent)
    except SetupError as error:
        raise ValueError(code) from error


@pytest.mark.parametrize("ending", ["xlsx", "xls"])
def test_a_card_says_what_its_cell_shows(ending):
    content = (SAMPLES / f"formats.{ending}").read_bytes()
    (sheet,) = as_shown(content, read_workbook(content), numfmt)
    assert dict(pairs(sheet)) == {
        "un quart": "25 %",
        "un huitième": "12,50%",
        "trois quarts": "3/4",
        "prix": "1 234,50 €",
        "prise": "14 juillet 1989",
        "date courte": "14/07/1989",
        "matin": "8h30",
        "durée": "36:00",
        "code postal": "01000",
        "un tiers": "0,333333333",
        "inconnu": "3",
    }
    assert [place.name for place in sheet.unread] == ["C15"]


def test_an_ods_holds_what_its_cells_show():
    content = (SAMPLES / "formats.ods").read_bytes()
    (sheet,) = as_shown(content, read_workbook(content), None)
    shown = [("un quart", "25 %"), ("prix", "3,00 €"), ("prix", "3,00 €"), ("étroit", "0,5")]
    assert (pairs(sheet), [place.name for place in sheet.unread]) == (shown, ["C6"])


def test_where_no_format_can_be_read_every_number_is_named():
    content = changed(XLSX, b'<sz val="11"', b'<sz val="large"')
    numbers, words = as_shown(content, read_workbook(content), numfmt)
    assert ([place.name for place in numbers.unread], words.unread) == (["B1", "B2", "B3"], ())
    assert pairs(numbers)[1] == ("un demi", "0,5")


def test_a_sheet_that_is_too_long_is_refused():
    with pytest.raises(Refused, match="TOO_MANY_PAIRS"):
        Sheet("", {n: ["a", n] for n in range(1001)}).draft("")


@settings(derandomize=True)
@given(st.sampled_from([XLSX, ODS]), st.integers(4, 5000), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_gives_its_sheets_or_a_reason(content, at, junk):
    try:
        sheets = read_workbook(content[:at] + junk + content[at + len(junk) :])
    except Refused:
        return
    assert all(sheet.rows for sheet in sheets)
