"""The translations tool, on a small project and on this one, and `Text` with what it writes."""

import ast
import re

import pytest

from tapis import languages
from tapis.spreadsheets import as_csv
from tapis.texts import Text, figure, in_language, listed, written_date
from tapis.workshop.program import Game, read_game
from tapis.workshop.steps import STEPS
from tests.pseudo_language import fill
from tools.browser import ROOT
from tools.translations.__main__ import run
from tools.translations.po_file import Wrong

SOURCE = """
MOVES = Text("{name} : {n:coup|coups}, {cost:.1%}", "{name}: {n:move|moves}, {cost:.1%}")
BOTH = Text("{p:paire|paires} en {m:coup|coups}", "{p:pair|pairs} in {m:move|moves}")
VERB, ORDER = Text("tirer", "hit"), Text("tirez", "hit")
HELLO = Text("Bonjour {name} !", "Hello {name}!")
"""
exec(SOURCE, sentences := {"Text": Text})
MOVES, BOTH, VERB, ORDER, HELLO = list(sentences.values())[-5:]
PAGE = """<p data-en="Tom &amp; Ann" title="Titre" data-en-title="Title">Tom et Anne</p>
<div class="bilingual"><p lang="fr">Non.</p><p lang="en">Call <code>f()</code>.</p></div>
<script type="py">A = Text("Dans la page", "In the page")</script> [[a|not for pupils]]"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(Text, "language", "fr")
    for folder in ("js", "locales", "parts"):
        (tmp_path / folder).mkdir()
    (tmp_path / "js/language.js").write_bytes((ROOT / "js/language.js").read_bytes())
    (tmp_path / "js/more.js").write_text("""text("Oui", "Yes"); a = '<b data-en="No">Non</b>';""")
    (tmp_path / "parts/game.py").write_text("x = 1  # [[Un.|One.]]")
    (tmp_path / "game.py").write_text(SOURCE)
    (tmp_path / "game.html").write_text(PAGE)
    run(tmp_path)
    known = dict(languages.KNOWN)
    yield tmp_path
    languages.KNOWN.clear()
    languages.KNOWN.update(known)


def add(project, code="xx", translate=lambda english, form="": f"<{form}{english}>", edits=()):
    path = project / f"locales/{code}.po"
    fill(project / "locales/messages.pot", path, translate)
    text = path.read_text("utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, "utf-8")
    run(project)
    speak(project, code.replace("_", "-"))


def speak(root, code):
    languages.learn(code, (root / f"locales/{code}.json").read_text("utf-8"))
    Text.language = code


def test_the_template_has_every_kind_of_sentence(project):
    found = {*re.findall(r'^msgid "(.+)"', (project / "locales/messages.pot").read_text(), re.M)}
    assert found > {"Tom & Ann", "Title", "Call `f()`.", "In the page", "Yes", "No", "One.", "hit"}
    assert found > {"{name}: {n} move, {cost}", "{p} in {m}", "{p} pair", "{m} move"}
    assert "not for pupils" not in found


def test_one_file_makes_a_language_with_its_own_plurals(project):
    script = (project / "js/language.js").read_text("utf-8")
    add(project)
    written = [MOVES(name="A", n=n, cost=0.5) for n in (1, 1002, 5)]
    assert written == ["<0A: 1 move, 50.0%>", "<1A: 1,002 moves, 50.0%>", "<2A: 5 moves, 50.0%>"]
    assert BOTH(p=1, m=22) == "<<01 pair> in <122 moves>>"
    assert HELLO(name="{name}") == "<Hello {name}!>"
    assert in_language("# [[Un.|One.]]", "xx") == "# <One.>"
    new = (project / "js/language.js").read_text("utf-8")
    listed_there = r'(?m)^    "\w+": {"name".*\n'
    assert re.sub(listed_there, "", new) == re.sub(listed_there, "", script) and '"xx": {' in new
    run(project, only_check=True)


def test_a_missing_or_fuzzy_sentence_is_english_and_the_french_tells_two_apart(project):
    fuzzy = ('msgctxt "tirez"', '#, fuzzy\nmsgctxt "tirez"')
    add(project, edits=[fuzzy, ('"<Hello {name}!>"', '""')])
    assert (VERB(), ORDER(), HELLO(name="A")) == ("<hit>", "hit", "Hello A!")
    run(project, only_check=True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("<Hello {name}!>", "<Hello!>", "{name} is missing"),
        ("<Hello {name}!>", "<Hello {name} {nom}!>", "{nom} is not in the English"),
        ("<Hello {name}!>", "<Hello {name.__class__}!>", "{name} is missing"),
        ("<hit>", "<hit {>", "{ is not in the English"),
        ("<Title>", "<Title {x}>", "{x} is not in the English"),
        ("<2{p} pairs>", "<2 pairs>", "{p} is missing"),
        ("<2{p} pairs>", "", "plural form 2 is missing"),
    ],
)
def test_a_wrong_translation_is_refused_by_its_line(project, old, new, said):
    with pytest.raises(Wrong, match=re.escape(said)) as wrong:
        add(project, edits=[(f'"{old}"', f'"{new}"  ')])
    line = int(re.match(r"locales/xx.po:(\d+): ", str(wrong.value))[1])
    assert (project / "locales/xx.po").read_text().split("\n")[line - 1].endswith(f'"{new}"  ')
    assert not (project / "locales/xx.json").exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('msgstr[2] "<2{p} pairs>"\n', ""),
        ('"<2{p} pairs>"\n', '"<2{p} pairs>"\nmsgstr[3] "{p}"\n'),
        ('msgstr "<hit>"', 'msgstring "<hit>"'),
        ("? 1 : 2", "? 1 : 7"),
        ("? 1 : 2", "? open() : 2"),
    ],
)
def test_a_wrong_number_of_forms_or_a_broken_file_is_refused(project, old, new):
    with pytest.raises(Wrong, match=r"locales/xx.po:\d+: "):
        add(project, edits=[(old, new)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('msgstr ""\n', 'msgstr ""\n"PO-Revision-Date: \\n"\n"POT-Creation-Date: \\n"\n'),
        ('msgstr ""\n', 'msgstr ""\n"PO-Revision-Date: 2026-12-30T08:15:42Z\\n"\n'),
        ('msgstr ""\n', 'msgstr ""\n"Language: \\n"\n"Language-Team: \\n"\n'),
        ('msgctxt "tirez"', '#| msgctxt "tirons"\n#| msgid "we hit"\nmsgctxt "tirez"'),
        ('"<hit>"\n', '"<hit>"\n\n#, fuzzy\n#~| msgid ""\n#~| "a"\n#~ msgid "b"\n#~ msgstr "c"\n'),
    ],
)
def test_what_gettext_and_editors_write_is_valid(project, old, new):
    add(project, edits=[(old, new)])
    assert (VERB(), ORDER(), HELLO(name="A")) == ("<hit>", "<hit>", "<Hello A!>")


def test_a_form_for_one_number_may_spell_it_out(project):
    add(project, edits=[("<0{p} pair>", "a pair")])
    assert BOTH(p=1, m=1) == "<a pair in <01 move>>"


def test_the_check_fails_on_stale_files_until_the_tool_has_run(project):
    add(project)
    (project / "game.py").write_text(SOURCE + 'NEW = Text("Tout neuf", "Brand new")')
    with pytest.raises(Wrong, match=r"Out of date: locales/messages\.pot"):
        run(project, only_check=True)
    run(project)
    run(project, only_check=True)
    assert "Brand new" in (text := (project / "locales/xx.po").read_text()) and "<2{p} pa" in text
    (project / "locales/xx.po").unlink()
    run(project)
    assert not (project / "locales/xx.json").exists()
    assert '"xx"' not in (project / "js/language.js").read_text("utf-8")


def test_numbers_dates_and_lists_follow_the_language(project):
    add(project, "pt_BR")
    assert figure(-12345.5, ",.1f") == "−12.345,5" and written_date(1789, 7, 14) == "14/07/1789"
    assert listed([1, 2, VERB])() == "1, 2 e <hit>" and as_csv([[0.5, 1]]) == '"0,5000";"1"\r\n'
    assert '"name": "Português (Brasil)"' in (project / "js/language.js").read_text("utf-8")


def test_a_value_keeps_its_order_in_a_sentence_of_the_other_direction(project):
    assert HELLO(name="ليلى") == "Bonjour \u2068ليلى\u2069\xa0!"
    assert as_csv([[HELLO(name="ليلى")]]) == '"Bonjour ليلى\xa0!"\r\n'
    add(project, translate=lambda english, _=0: re.sub(r"(?<![{\w])\w+", "שלום", english))
    assert MOVES(name="Al 2", n=5, cost=-1).endswith(
        "\u2068Al 2\u2069: 5 שלום, \u2068−100.0%\u2069"
    )


def test_this_project_is_up_to_date_and_rightly_translated():
    run(ROOT, only_check=True)


def test_every_sentence_is_written_out_for_the_tool_to_find():
    for path in ROOT.glob("py/tapis/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Text":
                kinds = [isinstance(a, ast.Constant) or ast.unparse(a).isupper() for a in node.args]
                assert kinds == [True, True], f"{path.name}: {ast.unparse(node)}"


@pytest.mark.parametrize("code", sorted(path.stem for path in ROOT.glob("locales/*.json")))
def test_a_game_saved_in_any_language_is_read_in_french(project, code):
    speak(ROOT, code)
    own = "def creer_motifs(n):\n    return [*range(1, n + 1)] * 2\n"
    text = Game("memory", {"memory-deck": own}).text()
    for step in STEPS.values():
        ast.parse(step.starter(code))
    Text.language = "fr"
    assert read_game(text) == {"memory-deck": own}
