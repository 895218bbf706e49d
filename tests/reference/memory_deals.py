"""Deals that people may have shared. They must never change, on CPython or in Pyodide."""

DEALS = {
    "deal=2026-12-25": [5, 8, 1, 10, 8, 4, 3, 2, 9, 7, 3, 2, 4, 6, 6, 5, 9, 10, 7, 1],
    "deal=été+🎲&pairs=6&theme=animals": [3, 32, 32, 22, 2, 28, 28, 10, 3, 10, 2, 22],
    "deal=a&pairs=3&theme=cards": [1, 2, 3, 3, 1, 2],
}
