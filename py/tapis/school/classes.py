"""A roster becomes a class. Given again, it brings that class up to date."""

from collections import Counter
from collections.abc import Callable, Iterable

from tapis.names import name_key, words_of
from tapis.school.pupils import Pupil, Register

LONGEST_GROUP = 30

ClassList = list[tuple[str, str]]  # A name and an identifier for each pupil.


def class_called(name: str, groups: Iterable[str]) -> str:
    """
    >>> class_called("5 b", ["5A", "5B"]), class_called("5C", ["5A", "5B"])
    ('5B', '5C')
    """
    same = [each for each in groups if _spelling(each) == _spelling(name)]
    return same[0] if same and name not in same else name


def _spelling(name: str) -> str:
    return "".join(words_of(name)) or name


def with_class(
    register: Register, group: str, roster: ClassList, new_id: Callable[[], str]
) -> Register:
    """Those that the roster lacks stay, last.

    One that lacks most of the class only brings newcomers: they come last, and nobody moves.
    """
    known = sorted({*register.by_id().values()}, key=lambda p: (not p.group, p.place, p.id))
    known = [pupil for pupil in known if pupil.group in (group, "")]
    before = [pupil for pupil in known if pupil.group]
    found = _recognised(roster, known, is_whole=True)
    if only_adds := 2 * len({*before} - {*found.values()}) > len(before):
        found = _recognised(roster, known, is_whole=False)
    pupils = []
    for line, (name, identifier) in enumerate(roster):
        pupil = found.get(line) or Pupil(new_id(), name)
        pupils.append(pupil._replace(name=name, identifier=identifier or pupil.identifier))
    lacking = [pupil for pupil in before if pupil not in found.values()]
    order = [*before, *pupils] if only_adds else [*pupils, *lacking]
    placed, twins = [], Counter[str]()
    for place, pupil in enumerate({each.id: each for each in order}.values()):
        placed.append(pupil._replace(group=group, place=place, twin=twins[pupil.name]))
        twins[pupil.name] += 1
    return register.having(placed)


def _recognised(roster: ClassList, known: list[Pupil], is_whole: bool) -> dict[int, Pupil]:
    """By line. In a whole class a name may have a new identifier, but a newcomer's is their own."""
    found, left = dict[int, Pupil](), [*known]
    for by_name in (False, True):
        for line, (name, identifier) in enumerate(roster):
            if by_name:
                free = (p for p in left if is_whole or not (identifier and p.identifier))
                same = (p for p in free if name_key(p.name) == name_key(name))
            else:
                same = (p for p in left if identifier and p.identifier == identifier)
            if line not in found and (pupil := next(same, None)):
                found[line] = pupil
                left.remove(pupil)
    return found
