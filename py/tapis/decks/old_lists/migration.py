"""The pairs that versions 1 to 3 of the library found in a list: they stored only its text."""

import re
from functools import partial
from itertools import islice, pairwise

from tapis.decks.deck import tidy
from tapis.decks.lists.declarations import Declared, read_declarations, without_html
from tapis.decks.lists.folding import unfolded, with_definitions_joined, with_paragraphs_joined
from tapis.decks.lists.headings import count_titles, has_header, has_worded_header
from tapis.decks.lists.markers import without_markers
from tapis.decks.lists.reader import cut_rows, read_cut
from tapis.decks.lists.reading import EXCEL_HINT, MOST_ROWS, Choices, Cut, Reading, Remark
from tapis.decks.lists.rows import Row, has_columns, is_comment, is_rule, split_rows
from tapis.decks.old_lists.separators import likely_separators

_EMPHASIS = re.compile(r"(?<![\w*`\"])(\*{1,3}|`|_)(?=[^\W\d_])([^*`_\n]+)(?<=\S)\1(?![\w*`])")


def read_as_stored(text: str, choices: Choices, version: int) -> Reading:
    declared = Declared() if version == 1 else read_declarations(text)
    cut = cut_rows if version == 3 else partial(_cut, is_first=version == 1)
    return read_cut(cut(declared.below(text), declared, choices), declared, choices)


def _cut(text: str, declared: Declared, choices: Choices, is_first: bool) -> Cut:
    given = choices.separator or declared.separator
    may_reshape = not (declared.separator or is_first)
    if may_reshape:
        lines = text if given else unfolded(text, likely_separators)
        text = with_definitions_joined(_EMPHASIS.sub(r"\2", lines))
    if not declared.separator:
        text, _ = without_markers(text, partial(likely_separators, usual=is_first))
    separators = [given] if given else likely_separators(text, choices.from_csv, is_first)
    in_columns = bool(declared.separator) or (may_reshape and has_columns(text, separators[0]))
    rows = list(islice(split_rows(text, separators[0], in_columns), MOST_ROWS + 1))
    if declared.html:
        rows = [r._replace(cells=tuple(tidy(without_html(c)) for c in r.cells)) for r in rows]
    if may_reshape and not choices.from_csv and choices.separator != "none":
        rows = with_paragraphs_joined(rows)
    return Cut(rows, separators, *_set_aside(rows, declared, is_first), {})


def _set_aside(
    rows: list[Row], declared: Declared, is_first: bool
) -> tuple[dict[int, Remark], Row | None]:
    comments = [row for row in rows if is_comment(row) or EXCEL_HINT.fullmatch(row.source)]
    aside = {row.line: Remark.COMMENT for row in comments}
    headers = {a.line for a, b in pairwise(rows) if is_rule(b) and len(a.filled) > 1}
    rows = [row for row in rows if row.line not in aside]
    titles = 0 if declared.ours else count_titles(rows)
    aside |= {row.line: Remark.TITLE for row in rows[:titles]}
    if is_first:
        headers.clear()
    is_worded = not is_first and has_worded_header(rows[titles:])
    if not declared.ours and (is_worded or has_header(rows[titles:])):
        headers.add(rows[titles].line)
    return dict.fromkeys(headers, Remark.HEADER) | aside, rows[titles] if rows else None
