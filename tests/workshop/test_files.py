import zlib
from base64 import urlsafe_b64encode

import pytest

from tapis.refusal import Refusal
from tapis.texts import Text
from tapis.workshop.keeping import files, fragments
from tapis.workshop.keeping.files import file_text, read_file
from tapis.workshop.keeping.fragments import read_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.steps import LONGEST_CODE, STEPS

CODE = {id: step.solved("fr") or "x = 1\n" for id, step in STEPS.items()}
ALL = Work("Léa N’Diaye", CODE, "id1", None, {"memory-deck": 2}, {"memory-turn"}, 1_800_000_000)
FILE = "# Tapis Vert workshop, format 1\n# Nom / name: Zoé\n\n\n# %% blackjack-value\nx = 'é'\n"
LINK = (
    "#work=eNqrVipLLSrOzM9TsjLUUcpLzE1VslKKyj-8UklHKTk_BcirVkrKSU"
    "zOzgJi3bLEnFKQggoFWwVDpdpaAJMHFHcAA"
)


def refusal(read, given):
    with pytest.raises(Refusal) as refused:
        read(given)
    return refused.value.reason


def test_a_file_and_a_link_give_the_work_back():
    assert read_file(file_text(files.write_file(ALL).encode())) == ALL
    link = fragments.write_fragment(ALL)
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
        (b" \n", files.EMPTY),
        (FILE.encode("cp1252"), files.NOT_UTF8),
        (FILE.encode("utf-16"), files.NOT_UTF8),
        (b"PK\x03\x04\x14\xff", files.NOT_PYTHON),
        (b"#" * (LONGEST_CODE + 1), files.TOO_LONG),
        (b"#" * 2**21, files.TOO_LARGE),
        (FILE.replace("format 1", "format 4").encode(), files.NEWER),
    ],
    ids=lambda value: None if isinstance(value, Text) else len(value),
)
def test_a_bad_file_is_told_why(content, reason):
    assert (
        refusal(lambda given: read_file(file_text(given), "memory-deck"), content).en == reason.en
    )


def test_a_bad_link_is_told_why():
    def link(content):
        return "#work=" + urlsafe_b64encode(zlib.compress(content)).decode()

    for bad in [LINK[:-12], "#work=", link(b"[" * 10**4), link(b" " * 10**7), link(b"\xff")]:
        assert refusal(read_fragment, bad) is fragments.BAD_LINK
    assert refusal(read_fragment, link(b'{"version":4}')) is files.NEWER


def test_a_name_loses_what_could_turn_a_line_round():
    assert read_file(FILE.replace("Zoé", "Z\u202eoé\u2066")).name == "Zoé"
    assert read_fragment(fragments.write_fragment(Work("\u202eZoé"))).name == "Zoé"


def test_the_file_says_in_words_what_help_was_opened():
    assert "# Indices / hints: memory-deck 2\n# Solutions: memory-turn\n" in files.write_file(ALL)
