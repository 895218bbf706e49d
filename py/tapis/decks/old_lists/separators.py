"""How versions 1 (`usual`) and 2 of the library chose a list's separator."""

import re

from tapis.decks.lists.rows import (
    DECIMAL,
    DECLARED,
    IN_PROSE,
    SAMPLE_LENGTH,
    SAMPLE_ROWS,
    SEPARATORS,
    SURE,
    Row,
    is_cut_by,
    other_sign,
    sample_rows,
    separator_of,
)


def likely_separators(text: str, from_csv: bool = False, usual: bool = False) -> list[str]:
    if declared := DECLARED.match(text):
        return [separator_of(declared[1])]
    sample = "\n".join(text.lstrip("\n")[:SAMPLE_LENGTH].split("\n")[: 4 * SAMPLE_ROWS])
    names = dict.fromkeys([*SURE, "comma", *SEPARATORS] if from_csv else SEPARATORS)
    found = [name for name in names if name == "none" or re.search(SEPARATORS[name], sample)]
    rows = {name: sample_rows(sample, name) if name in found else [] for name in names}
    is_cut = {name: [is_cut_by(row, name) for row in rows[name]] for name in names}
    cuts = {name: sum(is_cut[name]) for name in names}
    likely = [name for name in names if 2 * cuts[name] > max(cuts.values())]
    # With one face a line, a spreadsheet may still have left empty columns.
    padded = (n for n in (*SURE, "comma") if {len(row.cells) > 1 for row in rows[n]} == {True})
    alone = next(padded, "none")
    titles = min(3, len(rows["none"]) // 3)  # A title's own comma or dash does not count.
    below_titles = {name: sum(is_cut[name][titles:]) for name in names}
    sign = other_sign(rows["none"][titles:], max(below_titles.values()))
    if sign and alone == "none" and not usual:
        return [sign] if len(rows["none"]) > 2 else [sign, "none"]
    if not likely:
        return [alone]
    if likely[0] == "semicolon" and not (from_csv or usual):
        return _semicolon_or_prose(rows, likely, titles)
    if alone in SURE and cuts[alone]:
        return [alone]
    if likely[0] in SURE:
        return likely[:1]
    likely.sort(key=lambda name: -below_titles[name])
    best = likely[0]
    if (
        best == "comma"
        and 2 * sum(bool(DECIMAL.fullmatch(r.source)) for r in rows[best]) > cuts[best]
    ):
        return [best, "none"] if from_csv else [alone if alone in SURE else "none", best]
    if 3 * cuts[best] < len(rows["none"]):
        return list(dict.fromkeys([alone, best]))
    return likely


def _semicolon_or_prose(rows: dict[str, list[Row]], likely: list[str], titles: int) -> list[str]:
    """In `rapide - fast; quick` the semicolon is part of a meaning: other lines do without it."""
    cut = [row for row in rows["semicolon"] if len(row.cells) > 1]
    for name in (name for name in likely if name in IN_PROSE and name != "spaces"):
        # The lines where this sign comes first, and is no part of a sum.
        lines = sum(len(r.filled) > 1 and not re.search(r";|\d$", r.cells[0]) for r in rows[name])
        if lines > len(cut) and lines >= len(rows[name]) - titles:
            return [name] if lines > len(cut) + 1 else [name, "semicolon"]
        if lines >= len(cut) and all(re.search(r"\S; \S", row.source) for row in cut):
            return ["semicolon", name]
    return ["semicolon"]
