import ast
from collections import Counter
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis import saves
from tapis.chance import Chance
from tapis.links import Link, query
from tapis.spreadsheets import as_csv
from tapis.texts import Text
from tools import list_modules


def test_every_card_is_equally_likely_in_every_place():
    shuffles, cards = 10_000, 20
    seen = Counter(
        spot for n in range(shuffles) for spot in enumerate(Chance(str(n)).shuffled(range(cards)))
    )
    expected = shuffles / cards
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values())
    assert len(seen) == cards**2
    assert 280 < chi_square < 480  # Its mean is 380, and its standard deviation 28.


def test_every_order_is_equally_likely():
    chance = Chance("orders")
    orders = Counter(tuple(chance.shuffled("abcd")) for _ in range(24_000))
    assert len(orders) == 24
    assert all(880 < count < 1120 for count in orders.values())


@pytest.mark.parametrize(
    "source",
    ["", "[]", "{}", "[" * 100_000, "9" * 9999]
    + [f'{{"version":{version}}}' for version in ("true", "1e999", "0", "1.0", '"1"')],
    ids=lambda source: source[:20],
)
def test_what_is_not_a_save_is_refused_as_damaged(source):
    with pytest.raises(saves.Damaged) as refusal:
        saves.parse(source, 1)
    assert not isinstance(refusal.value, saves.Newer)


def test_a_later_version_is_told_from_damage():
    assert saves.parse(saves.dump(1, {"a": "é"}), 2) == {"version": 1, "a": "é"}
    with pytest.raises(saves.Newer):
        saves.parse(saves.dump(3, {}), 2)


@given(st.dictionaries(st.text(min_size=1), st.text()))
def test_a_query_reads_back(values):
    assert Link(query(values)).values == values


@pytest.mark.parametrize("separator", ";,")
def test_no_cell_of_a_csv_is_a_formula_whichever_separator_reads_it(separator):
    sheet = as_csv([["=1", "a,=2", "b;=3", "+4", "@5", "-6"]])
    cells = [cell.strip('"') for cell in sheet.rstrip().split(separator)]
    assert len(cells) > 1 and [cell for cell in cells if cell[0] in "=+-@"] == []


def test_each_language_has_its_plurals_and_typography(monkeypatch):
    text = Text("« {n:coup|coups} » : {share:.1%} !", "{n:move|moves}: {share:.1%}!")
    assert text(n=0, share=-0.5) == "«~0~coup~»~: −50,0~%~!".replace("~", "\xa0")
    assert "1\xa0200\xa0coups" in text(n=1200, share=0)
    monkeypatch.setattr(Text, "language", "en")
    assert text(n=0, share=0.5) == "0\xa0moves: 50.0%!"
    assert text.filled(n=1)(share=1) == "1\xa0move: 100.0%!"


def test_every_sentence_has_the_same_blanks_in_both_languages():
    checked = 0
    for path in list_modules.ROOT.glob("py/tapis/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Text":
                texts = [a.value for a in node.args if isinstance(a, ast.Constant)]
                blanks = [{part[1] for part in Formatter().parse(text)} - {None} for text in texts]
                assert blanks[:1] == blanks[1:], texts
                checked += 1
    assert checked > 200


def test_the_list_of_packages_is_up_to_date():
    assert list_modules.SCRIPT.read_text("utf-8") == list_modules.listed(), (
        "run.py tool list_modules"
    )
