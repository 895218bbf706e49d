import doctest
import html
import json
import re

import pytest

from tapis.texts import Text
from tapis.workshop.checking.checks import check
from tapis.workshop.checking.exercise_checks import expected_results
from tapis.workshop.program import stand_ins
from tapis.workshop.running.remote import Remote, SamePython
from tapis.workshop.sandbox.runner import MOST_PRINTED
from tapis.workshop.steps import STEPS, VARIABLES, Step
from tests.reference.workshop_programs import RIGHT, WRONG
from tests.visits import done
from tests.workshop.support import ROOT, fetch, judge, said

LESSONS = [id for id, step in STEPS.items() if step.is_lesson]
VALUE = STEPS["blackjack-value"].solved("fr")


@pytest.mark.parametrize("id", LESSONS)
def test_the_solution_and_two_unlike_programs_pass_and_the_starter_fails(id):
    step = STEPS[id]
    assert len(RIGHT[id]) == 2
    for code in [step.solved("fr"), step.solved("en"), *RIGHT[id]]:
        verdict = judge(id, code)
        assert verdict.result == "pass", (code, said(verdict))
    for language in ("fr", "en"):
        verdict = judge(id, step.starter(language))
        assert (verdict.result, bool(verdict.scene)) == ("fail", True)
        assert not step.is_attempt(step.starter(language) + "\n# a remark")


@pytest.mark.parametrize(
    ("id", "old", "new", "result", "words"), [(id, *each) for id in LESSONS for each in WRONG[id]]
)
def test_a_usual_mistake_is_named(id, old, new, result, words, monkeypatch):
    code = STEPS[id].solved("fr")
    assert old in code
    verdict = judge(id, code.replace(old, new))
    assert words in (french := said(verdict))
    assert verdict.result == result
    monkeypatch.setattr(Text, "language", "en")
    assert said(verdict) != french


def test_the_failing_case_is_laid_on_the_table():
    verdict = judge("blackjack-value", "def valeur(n):\n    print(n)\n    return min(n % 13, 10)")
    assert verdict.scene == {"main_joueur": [13], "total_joueur": 0}
    assert verdict.printed == "13\n"


@pytest.mark.parametrize(
    ("body", "line", "kind", "words"),
    [
        ("    return numro", 2, "NameError", "Vouliez-vous écrire « numero » ?"),
        ("    x = 1\n  return x", 3, "IndentationError", "pas alignée"),
        ("return 1", 2, "IndentationError", "quatre espaces"),
        ("    return (1", 2, "SyntaxError", "vont par deux"),
        ("    return “a”", 2, "SyntaxError", "guillemet courbe"),
        ("    return 'l'as'", 2, "SyntaxError", "aucun ne le ferme"),
        ("    return int(input('?'))", 2, "NoKeyboardError", "input() ne marche pas ici"),
        ("    return valeur(numero)", 2, "RecursionError", "s’appelle elle-même"),
        ("    return numero % 0", 2, "ZeroDivisionError", "diviser par zéro"),
        ("    return [1](0)", 2, "TypeError", "il faut des crochets"),
        ("    return [1][numero / 2]", 2, "TypeError", "nombre entier"),
        ("    return [].append(1) + 1", 2, "TypeError", "Une valeur vaut None"),
        ("    return 'a' + 1", 2, "TypeError", "sortes de valeurs"),
        ("    import random\n    random.choice([])", 3, "IndexError", "La liste est vide"),
        ("    import pas_la", 2, "ModuleNotFoundError", "bibliothèque standard"),
        ("    raise SystemExit", 2, "SystemExit", "utilisez return"),
        ("    pass\ndef valeur(): pass", 3, "TypeError", "nombre d’arguments"),
        ("    [].append(1, 2)", 2, "TypeError", "append n’est pas appelée avec le bon nombre"),
        ("    import random\n    random.randint(3)", 3, "TypeError", "randint n’est pas appelée"),
        ("    return range()", 2, "TypeError", "range n’est pas appelée avec le bon nombre"),
        ("    paquet(numero) = 1", 2, "SyntaxError", "crochets : paquet[numero]"),
        ("    paquet(numero) += 1", 2, "SyntaxError", "crochets : paquet[numero]"),
        ("    if len(paquet) = 2: pass", 2, "SyntaxError", "il en faut deux"),
        ("    if 1 < 2 and numero = 2: pass", 2, "SyntaxError", "il en faut deux"),
        ("    numero + 1 = x", 2, "SyntaxError", "À gauche du signe"),
        (
            "    pass\nprint(total([None]))",
            3,
            "TypeError",
            "notre fonction, pendant l’appel total([",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_an_exception_has_the_pupils_line_and_an_explanation(body, line, kind, words):
    verdict = judge("blackjack-value", f"def valeur(numero):\n{body}")
    assert (verdict.result, verdict.error.line, verdict.error.kind) == ("error", line, kind)
    assert words in said(verdict)


@pytest.mark.parametrize(
    "returned",
    [
        "type('A', (), {'__eq__': lambda a, b: True, '__repr__': lambda a: '1'})()",
        "type('A', (int,), {'__eq__': lambda a, b: True})(0)",
        "type('A', (), {'__repr__': lambda a: 1 / 0})()",
        "True",
        "float('nan')",
        "10 ** 5000",
        "'\\ud800' * 10",
        "{'shown': 1}",
        "[[[[1]]]] * 10 ** 5",
        'print(\'{"version": 1, "outcomes": []} Réussi !\')',
    ],
)
def test_returning_or_printing_something_odd_is_just_wrong(returned):
    verdict = judge("blackjack-value", f"def valeur(n): return {returned}")
    assert verdict.result == "fail"
    assert said(verdict).encode().startswith(b"valeur(1) rend")
    assert len(said(verdict)) < 300


def test_an_error_inside_our_function_is_not_blamed_on_the_pupils_line():
    code = "def carte():\n    main_joueur.append(13)\n    paquet.clear()\n    reste()"
    verdict = judge("blackjack-hit", code)
    assert (verdict.error.kind, verdict.error.line) == ("IndexError", 4)
    assert "dans notre fonction, pendant l’appel reste()" in said(verdict)
    assert "liste" not in said(verdict)


@pytest.mark.parametrize(
    "line", ["import random; random.choice({9: 2})", "sorted([1], up=1)", "2.0 ** 9999"]
)
def test_an_error_with_no_sure_cause_gets_no_explanation(line):
    verdict = judge("blackjack-value", f"def valeur(n):\n    {line}")
    assert said(verdict) == "Erreur à la ligne 2 C’est arrivé pendant l’appel valeur(1)."


@pytest.mark.parametrize(("loop", "words"), [("for _ in [1]", None), ("while n", "ligne 2. Si")])
def test_an_interruption_speaks_of_a_while_only_inside_one(loop, words):
    verdict = judge("blackjack-value", f"def valeur(n):\n  {loop}:\n    raise KeyboardInterrupt")
    assert (verdict.result, "Il en était à la ligne 3" in said(verdict)) == ("stopped", True)
    assert words in said(verdict) if words else "while" not in said(verdict)


CUT_AND_REVERSE = """
    cut = random.randrange(len(m))
    m = (m[cut:] + m[:cut])[:: random.choice([1, -1])]
"""


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (CUT_AND_REVERSE, "n’a jamais rendu [1, 2, 4, 3]"),
        (CUT_AND_REVERSE + "    m[:4] = random.sample(m[:4], len(m[:4]))", "leurs voisines"),
    ],
)
def test_a_shuffle_that_keeps_cards_together_fails(body, words):
    verdict = judge("memory-shuffle", f"import random\ndef melanger(m):{body}\n    return m")
    assert (verdict.result, words in said(verdict)) == ("fail", True)


def test_our_answer_to_a_step_is_not_there_to_be_borrowed():
    assert judge("blackjack-value", "ours = valeur").error.kind == "NameError"
    assert "introuvable" in said(judge("blackjack-value", ""))


@pytest.mark.parametrize(
    "reply",
    ["", "[" * 10_000, '{"version":1}', '{"version":1,"errors":[],"outcomes":[],"games":[]}'],
)
@pytest.mark.parametrize("id", ["blackjack-value", "memory-player"])
def test_a_runner_that_talks_nonsense_passes_nothing(id, reply):
    class Liar:
        async def ask(self, request):
            assert json.loads(request)["do"]
            return reply

    assert done(check(STEPS[id], {id: ""}, Remote(Liar()), fetch)).result == "stopped"


def test_printing_shows_up_to_a_limit():
    shown = []
    verdict = judge("blackjack-value", "print('é', 1)\nprint('x' * 10**6)\n" + VALUE, shown.append)
    assert verdict.result == "pass"
    assert "".join(shown) == "é 1\n" + "x" * (MOST_PRINTED - 3)


STATEMENTS = dict(
    re.findall(
        r'id="statement-([\w-]+)">(.*?)</article>',
        (ROOT / "parts/workshop-steps.html").read_text("utf-8"),
        re.DOTALL,
    )
)


def test_every_step_has_its_statement_and_hints_in_both_languages():
    assert [*STATEMENTS] == [*STEPS]
    for id, statement in STATEMENTS.items():
        texts = 1 if STEPS[id].is_free else 4
        assert statement.count('lang="fr"') == statement.count('lang="en"') == texts
        assert all(statement.count(f"<code>{name}(") >= 2 for name in STEPS[id].functions)


BEFORE_EXAMPLE = {
    "memory-compare": {"cartes_retournees": [0, 3], "etats_cartes": [1, 0, 0, 1]},
    "blackjack-hit": {"paquet": [2, 3, 4]},
    "blackjack-stand": {"paquet": [2, 3, 4], "main_joueur": [23, 2]},
}
LEFT_TO_CHANCE = {"memory-shuffle", "memory-restart", "memory-player"}


@pytest.mark.parametrize(
    "id", [id for id in STEPS if STEPS[id].solution and id not in LEFT_TO_CHANCE]
)
def test_a_statements_example_is_true(id):
    step = STEPS[id]
    names = json.loads(json.dumps({**VARIABLES[step.course], **BEFORE_EXAMPLE.get(id, {})}))
    for _, source in [*stand_ins(step), ("", step.solution)]:
        exec(source, names)
    text = html.unescape(re.search(r'"example">(.*?)</pre>', STATEMENTS[id], re.DOTALL)[1])
    example = doctest.DocTestParser().get_doctest(text, {}, id, None, 0)
    example.globs = names
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("x = [n]; return x[1]", "n’a qu’un élément"),
        ("x = []; x[0] = n", "est vide"),
        ("x, y = [0] * 9, [1, 2, 3]; return x[y[n + 2]]", "longueur 3 : ses places vont de 0 à 2"),
        ("x, y = [0] * 9, [20, 20]; x[y[n]] += 1", "longueur 9"),
        ("x = [[], [4, 5]]; return x[n][7]", "longueur 2"),
        ("return paquet.pop(99)", "longueur 50"),
        ("return sorted([n])[3]", "sa longueur moins 1"),
    ],
)
def test_an_index_error_speaks_of_the_pupils_own_list(lines, words):
    assert words in said(judge("blackjack-value", f"def valeur(n):\n    {lines}"))


@pytest.mark.parametrize("how", ["return {}", "print({})", "print('Total :', {}, 'kg')"])
@pytest.mark.parametrize(
    ("teachers", "pupils", "is_right"),
    [
        *(("0.3", "0.1 + 0.2", True), ("0.1 + 0.2", "0.3", True), ("0.3", "0.31", False)),
        *(("2", "4 / 2", True), ("1", "sum([0.1] * 3) / 0.3", True), ("1", "True", False)),
        *(
            ("0.0", "0.3 - 0.1 - 0.2", True),
            ("0.3", "-0.3", False),
            ("10**20", "10**20 + 1", False),
        ),
        *(("[0.3, 1]", "[0.1 + 0.2, 1]", True), ("{0.3}", "{0.1 + 0.2}", True)),
        *(("'12.50'", "'12.5'", False), ("'07'", "'7'", False), ("0.5", "10**350", False)),
    ],
)
def test_a_number_gets_the_same_verdict_printed_or_returned(how, teachers, pupils, is_right):
    done((sandbox := SamePython()).renew(lambda text: None))
    solution, answer = (f"def f():\n    {how.format(each)}" for each in (teachers, pupils))
    examples = done(expected_results(Remote(sandbox), solution, "f()"))
    step = Step("own-1", Text("", ""), examples=examples)
    verdict = done(check(step, {step.id: answer}, Remote(sandbox), fetch))
    assert verdict.result == ("pass" if is_right else "fail")
