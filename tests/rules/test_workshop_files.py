import csv
import io
import zlib
from base64 import urlsafe_b64encode

import pytest

from tapis.texts import Text
from tapis.workshop import work
from tapis.workshop.game_zip import game_code
from tapis.workshop.gradebook import Gradebook
from tapis.workshop.remote import SamePython
from tapis.workshop.steps import LONGEST_CODE, STEPS, lessons
from tapis.workshop.work import Refused, Work, file_text, read_file, read_fragment
from tests.rules.workshop_support import fetch
from tests.visits import done

ALL = Work("Léa N’Diaye", {id: step.solved("fr") for id, step in STEPS.items()})
FILE = "# Tapis Vert workshop, format 1\n# Nom / name: Zoé\n\n\n# %% blackjack-value\nx = 'é'\n"
LINK = (
    "#work=eNqrVipLLSrOzM9TsjLUUcpLzE1VslKKyj-8UklHKTk_BcirVkrKSU"
    "zOzgJi3bLEnFKQggoFWwVDpdpaAJMHFHcAA"
)


def refusal(read, given):
    with pytest.raises(Refused) as refused:
        read(given)
    return refused.value.reason


def test_a_file_and_a_link_give_the_work_back():
    assert read_file(file_text(work.write_file(ALL).encode())) == ALL
    link = work.write_fragment(ALL)
    assert read_fragment(link) == read_fragment(f"{link[:50]}\n {link[50:]}).") == ALL


def test_version_1_of_the_file_and_the_link_opens():
    assert read_file(FILE) == Work("Zoé", {"blackjack-value": "x = 'é'\n"})
    assert read_fragment(LINK) == Work("Zoé", {"blackjack-value": "x = 1"})


@pytest.mark.parametrize(
    "content",
    [
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.encode("utf-8-sig"),
        FILE.rstrip().encode(),
        ("# -*- coding: cp1252 -*-\n" + FILE).encode("cp1252"),
        FILE.replace("\n", " \t\n").encode(),
    ],
)
def test_a_file_as_editors_save_it_is_the_same_work(content):
    assert read_file(file_text(content)) == read_file(FILE)


def test_what_is_added_above_the_first_section_serves_every_step():
    text = "import random\n" + FILE + "# %% blackjack-total\ny = 2"
    assert [code.split()[:2] for code in read_file(text).code.values()] == [
        ["import", "random"]
    ] * 2


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", work.EMPTY),
        (FILE.encode("cp1252"), work.NOT_UTF8),
        (FILE.encode("utf-16"), work.NOT_UTF8),
        (b"PK\x03\x04\x14\xff", work.NOT_PYTHON),
        (b"#" * (LONGEST_CODE + 1), work.TOO_LONG),
        (b"#" * 2**21, work.TOO_LONG),
        (FILE.replace("format 1", "format 2").encode(), work.NEWER),
    ],
    ids=lambda value: None if isinstance(value, Text) else len(value),
)
def test_a_bad_file_is_told_why(content, reason):
    assert refusal(lambda given: read_file(file_text(given), "memory-deck"), content) is reason


def test_a_bad_link_is_told_why():
    def link(content):
        return "#work=" + urlsafe_b64encode(zlib.compress(content)).decode()

    for bad in [LINK[:-12], "#work=", link(b"[" * 10**4), link(b" " * 10**7), link(b"\xff")]:
        assert refusal(read_fragment, bad) is work.BAD_LINK
    assert refusal(read_fragment, link(b'{"version":2}')) is work.NEWER


def test_a_class_is_checked_again_and_its_csv_holds_only_text(monkeypatch):
    class Counted(SamePython):
        renewals = 0

        async def renew(self, show):
            self.renewals += 1
            await super().renew(show)

    book, plain = Gradebook(), "def total(m): return 0\ndef valeur(n): return min(n % 13 or 10, 10)"
    for _ in range(2):
        book.add_file("lea.py", work.write_file(ALL).encode())
    book.add_file("Émile.py", plain.encode())
    book.add_file("notes.pdf", b"%PDF-\xff")
    unsigned = work.write_fragment(Work("", {"blackjack-total": "def total(:"}))
    book.add_links(
        f"=1+1 : https://a.example/workshop.html?step=x{unsigned}\nbis https://a.example/{LINK[:30]}"
    )
    assert not any(pupil.verdicts for pupil in book.pupils)
    done(book.check_all(sandbox := Counted(), fetch, lambda: None))
    assert sandbox.renewals == 3

    rows = {row["Élève"]: row for row in csv.DictReader(io.StringIO(book.as_csv()), delimiter=";")}
    assert [*rows] == ["'=1+1", "bis", "Émile", ALL.name, "notes"]
    assert [row["blackjack-total"] for row in rows.values()] == ["erreur", "", "faux", "réussi", ""]
    assert [row["Étapes réussies"] for row in rows.values()] == ["0", "", "1", "13", ""]
    assert (rows[ALL.name]["memory-player"], rows[ALL.name]["blackjack-player"]) == (
        "15,6440",
        "-0,1087",
    )
    assert "coupé" in rows["bis"]["Remarque"]
    monkeypatch.setattr(Text, "language", "en")
    assert ',"passed","15.6440",' in book.as_csv()
    book.clear_or_restore()
    book.clear_or_restore()
    assert len(book.pupils) == 5


@pytest.mark.parametrize("course", ["memory", "blackjack"])
def test_the_game_to_take_away_has_the_pupils_functions_and_ours_for_the_rest(course):
    first, *others = lessons(course)
    names = {}
    exec(
        game_code(Work(code={first.id: f"def {first.functions[0]}(n): return 'mine'"}), course),
        names,
    )
    assert names[first.functions[0]](1) == "mine"
    assert all(callable(names[name]) for step in others for name in step.functions)
    assert "Tapis Vert" not in game_code(ALL, course)
