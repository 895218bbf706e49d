from hypothesis import settings

# Seeded and quick: a run gives the same result on every machine, however slow.
settings.register_profile("tapis", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("tapis")


def pytest_addoption(parser):
    parser.addoption("--monkey", type=int, default=150, help="the monkey's actions in a game")
    parser.addoption("--seed", "--monkey-seed", type=int, default=1, help="the pages' chance")
