"""One language's .po file: reads it, checks it, and brings it up to date with the template."""

import gettext
import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from tools.translations.conventions import locale_of
from tools.translations.entries import Entry

CODE = r"([a-z]{2,3}|[a-z]{5,8})(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?(-[a-z]{5,8})?"
HEADER = re.compile(r'(#.*\n|\n)*msgid ""\nmsgstr ".*\n(".*\n)*')
# Valid lines that Babel would refuse or garble: dates in any form, headers that are not filled in,
# and a fuzzy sentence's earlier text.
NOT_NEEDED = re.compile(
    r'(?m)^#~?\|.*|^("PO(?:T-Creation|-Revision)-Date:.*\\n"|"[\w-]+: *\\n"'
    r'|"Plural-Forms:.*INTEGER.*\\n")$'
)
PLACEHOLDER = re.compile(r"{{|}}|({[^{}]*}|[{}])")


class Wrong(Exception):
    """Its message starts with the file and the line."""


class PoFile:
    def __init__(self, path: Path) -> None:
        self.path, self.code = path, path.stem.replace("_", "-")
        if self.code in ("fr", "en") or not re.fullmatch(CODE, self.code):
            raise Wrong(self._at(1, "name it after a new language's code, as in de.po or pt_BR.po"))
        content = path.read_bytes()
        try:
            self._text = content.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise Wrong(self._at(line, "save the file as UTF-8")) from error
        self._lines = self._text.split("\n")
        needed = StringIO(NOT_NEEDED.sub(lambda found: '""' if found[1] else "", self._text))
        try:
            self.catalog = read_po(needed, locale_of(self.code), abort_invalid=True)
            choose = gettext.c2py(self.catalog.plural_expr)
            self.plurals = [choose(n) for n in range(200)]
            if not {*self.plurals} <= {*range(min(self.catalog.num_plurals, 10))}:
                raise ValueError("the formula gives a form that nplurals does not count")
        except PoFileError as error:
            raise Wrong(self._at(error.lineno + 1, str(error).rpartition(" on ")[0])) from error
        except (ValueError, ArithmeticError) as error:
            line = self._find('"Plural-Forms', 1)
            raise Wrong(self._at(line, f"the header is wrong: {error}")) from error

    def translated(self, entry: Entry) -> list[str]:
        """Its forms. None if it is missing or fuzzy."""
        message = self.catalog.get(entry.forms[0], entry.context)
        if message is None or message.fuzzy or message.pluralizable != bool(entry.number):
            return []
        forms = _forms(message)
        return forms if any(map(str.strip, forms)) else []

    def faults(self, entry: Entry) -> Iterator[str]:
        forms, message = self.translated(entry), self.catalog.get(entry.forms[0], entry.context)
        if not (forms and message):
            return
        start, wanted = message.lineno or 1, _placeholders(entry.forms[-1])
        for number, form in enumerate(forms):
            line = self._find(f"msgstr[{number}]" if entry.number else "msgstr", start)
            found = _placeholders(form)
            # A form for one or two numbers may spell them out: "one pair", or a dual.
            if entry.number and self.plurals.count(number) <= 2:
                found.add(f"{{{entry.number}}}")
            problems = [f"{name} is missing" for name in sorted(wanted - found)]
            problems += [f"{name} is not in the English" for name in sorted(found - wanted)]
            if not form.strip():
                problems = [f"plural form {number} is missing: the header declares {len(forms)}"]
            for problem in problems:
                yield self._at(line, f"{problem} (msgid of line {start}: {entry.forms[0][:50]!r})")

    def update(self, template: Catalog) -> None:
        """A file that has the template's entries stays as its editor wrote it."""
        if _keys(self.catalog) != _keys(template):
            self.catalog.update(template)
            text = written(self.catalog).decode()
            # Babel would drop an editor's own headers, and the plurals of a language new to it.
            if header := HEADER.match(self._text):
                text = HEADER.sub(lambda _: header[0], text, count=1)
            self.path.write_bytes(text.encode())

    def _find(self, start: str, first: int) -> int:
        """The line that starts so, in the entry at line `first`."""
        for number, line in enumerate(self._lines[first - 1 :], first):
            if line.startswith(start):
                return number
            if not line.strip():
                break
        return first

    def _at(self, line: int, problem: str) -> str:
        return f"locales/{self.path.name}:{line}: {problem}"


def written(catalog: Catalog) -> bytes:
    file = BytesIO()
    write_po(file, catalog, width=100, include_lineno=False, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def _forms(message: Message) -> list[str]:
    return [message.string] if isinstance(message.string, str) else [*(message.string or ())]


def _placeholders(form: str) -> set[str]:
    return {*PLACEHOLDER.findall(form)} - {""}


def _keys(catalog: Catalog) -> set[object]:
    return {(message.context, message.id) for message in catalog}
