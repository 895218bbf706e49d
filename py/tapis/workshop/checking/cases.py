"""What all checks share: compare an outcome with the rules', and say what differs."""

from collections.abc import Sequence

from tapis.texts import Text
from tapis.workshop.running.remote import Outcome, Variables, same
from tapis.workshop.running.verdicts import Failed, Verdict

RETURNS = Text("{call} rend {found}, mais {why}.", "{call} returns {found}, but {why}.")
LEAVES = Text(
    "Après {call}, {name} vaut {found} au lieu de {expected}.",
    "After {call}, {name} is {found} instead of {expected}.",
)
NO_RETURN = Text(
    "None veut dire « rien ». Soit il manque un return, soit vous rendez le résultat de "
    "random.shuffle, d'append ou de clear, qui changent la liste sur place et ne rendent rien.",
    "None means “nothing”. Either a return is missing, or you return the result of "
    "random.shuffle, append or clear, which change the list in place and give nothing back.",
)
PRINT_IS_NOT_RETURN = Text(
    "print affiche une valeur, mais ne la rend pas : pour cela, il faut return.",
    "print shows a value but does not give it back: that takes return.",
)
IS_TEXT = Text(
    "Entre guillemets, c'est un texte : enlevez-les.",
    "In quotation marks it is a text: take them away.",
)
SHADOWED = Text(
    "Votre fonction a créé sa propre variable {name}. Pour changer celle de la table, écrivez "
    "« global {name} » sous la ligne def.",
    "Your function made its own variable {name}. To change the table's, write “global {name}” "
    "under the def line.",
)
LONGEST_SHOWN = 90


def shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"


def failure(
    outcome: Outcome,
    message: Text,
    notes: Sequence[Text] = (),
    scene: Variables | None = None,
    lit: Sequence[int] = (),
) -> Failed:
    scene = scene or outcome.variables
    verdict = Verdict("fail", message, [*notes], None, outcome.printed, scene, lit)
    verdict.call = outcome.call
    return Failed(verdict)


def wrong_value(outcome: Outcome, why: Text, scene: Variables | None = None) -> Failed:
    """`why` ends the sentence « f(x) returns this, but… »."""
    notes = []
    if outcome.value is None:
        notes += [NO_RETURN, PRINT_IS_NOT_RETURN] if outcome.printed else [NO_RETURN]
    elif isinstance(outcome.value, str) and (
        outcome.value.isdigit() or outcome.value in ("True", "False")
    ):
        notes.append(IS_TEXT)
    message = RETURNS.filled(call=str(outcome.call), found=shown(outcome.value), why=why)
    return failure(outcome, message, notes, scene)


def expect_value(
    outcome: Outcome, expected: object, why: Text, scene: Variables | None = None
) -> None:
    if not same(outcome.value, expected):
        raise wrong_value(outcome, why, scene)


def expect_variables(
    outcome: Outcome, expected: Variables, why: Text, lit: Sequence[int] = ()
) -> None:
    """`why` is a sentence that sets the scene and gives the rule."""
    for name, value in expected.items():
        if not same(found := outcome.variables[name], value):
            message = LEAVES.filled(
                call=str(outcome.call), name=name, found=shown(found), expected=shown(value)
            )
            raise failure(outcome, message, [why, *shadow_note(outcome, name)], lit=lit)


def shadow_note(outcome: Outcome, name: str) -> list[Text]:
    return [SHADOWED.filled(name=name)] if name in outcome.shadowed else []
