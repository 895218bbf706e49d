import sys

import pytest
from hypothesis import settings

from tapis.players.joins import kind_of
from tapis.slots import Slot

# Seeded and quick: a run gives the same result on every machine, however slow.
settings.register_profile("tapis", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("tapis")


def pytest_addoption(parser):
    parser.addoption("--monkey", type=int, default=150, help="the monkey's actions in a game")
    parser.addoption("--seed", "--monkey-seed", type=int, default=1, help="the pages' chance")


@pytest.fixture(autouse=True, scope="session")
def every_kind_that_is_saved_says_how_it_joins():
    """Whichever test saves it. test_joins.py looks for the others in the source."""
    save = Slot.save

    def checked(slot, value):
        if sys._getframe(1).f_globals["__name__"].startswith("tapis."):
            kind, _ = kind_of(slot._name)
            assert kind, f"{slot._name} has no line in players/joins.py"
            assert kind.version == slot._version, f"players/joins.py: the version of {slot._name}"
        return save(slot, value)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Slot, "save", checked)
        yield
