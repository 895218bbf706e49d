from hypothesis import settings

# Seeded and quick: a run gives the same result on every machine, however slow.
settings.register_profile("tapis", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("tapis")
