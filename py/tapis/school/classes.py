"""A roster becomes a class. Given again, it brings that class up to date."""

from collections import Counter
from collections.abc import Callable, Iterable

from tapis.names import name_key
from tapis.school.pupils import Pupil, Register

LONGEST_GROUP = 30


def with_class(
    register: Register, group: str, roster: Iterable[tuple[str, str]], new_id: Callable[[], str]
) -> Register:
    """`roster` has a name and an identifier for each pupil. Those that it lacks stay, last.

    One that lacks most of the class only brings newcomers: they come last, and nobody moves.
    """
    known = sorted({*register.by_id().values()}, key=lambda p: (not p.group, p.place, p.id))
    left = [pupil for pupil in known if pupil.group in (group, "")]
    pupils, twins = list[Pupil](), Counter[str]()
    for name, identifier in roster:
        same = [p for p in left if identifier and p.identifier == identifier]
        same += [
            p
            for p in left
            if name_key(p.name) == name_key(name) and not (identifier and p.identifier)
        ]
        pupil = same[0] if same else Pupil(new_id(), name)
        left = [other for other in left if other is not pupil]
        pupils.append(pupil._replace(name=name, identifier=identifier or pupil.identifier))
    before = [pupil for pupil in known if pupil.group == group]
    lacking, placed = [pupil for pupil in left if pupil.group], []
    order = [*before, *pupils] if 2 * len(lacking) > len(before) else [*pupils, *lacking]
    for place, pupil in enumerate({each.id: each for each in order}.values()):
        placed.append(pupil._replace(group=group, place=place, twin=twins[pupil.name]))
        twins[pupil.name] += 1
    return register.having(placed)
