"""Everything that is generated from the sentences and their translations."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog

from tapis.languages import Language, Translation
from tools.translations.conventions import conventions, own_name
from tools.translations.entries import FIELD, compiled, entries
from tools.translations.po_file import PoFile, Wrong, written
from tools.translations.sources import Sentence, sentences

HEADER = """\
# Tapis Vert's sentences. msgid is the English, and msgctxt is the French.
# `python run.py tool translations` writes this template.
# To add a language, copy this file to CODE.po: see docs/translating.md.
# This file is under the same MIT licence as Tapis Vert."""
BEGUN = datetime(2026, 12, 27, tzinfo=UTC)  # The time of each run would always be out of date.
SCRIPT = "js/language.js"
LIST = re.compile(r'(?<=const TRANSLATED = \{\n)(    ".*\n)*')
# What a page shows of a language that it has not downloaded.
NAME = Sentence("Français", "English", note="Not “English”: your language's own name.")
OFFER = Sentence("Voir ce site en français", "See this site in English", note="Name your language.")
DECLINE = Sentence("Non merci", "No thanks")


class Catalogues:
    """Raises `Wrong` if a translation is."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._sentences = [*((SCRIPT, each) for each in (NAME, OFFER, DECLINE)), *sentences(root)]
        self.entries = dict.fromkeys(e for _, each in self._sentences for e in entries(each))
        self.files = [PoFile(path) for path in sorted(root.glob("locales/*.po"))]
        if faults := [f for file in self.files for e in self.entries for f in file.faults(e)]:
            raise Wrong("\n".join(dict.fromkeys(faults)))

    def template(self) -> Catalog:
        catalog = Catalog(
            header_comment=HEADER,
            project="Tapis Vert",
            version="1",
            msgid_bugs_address="docs/translating.md",
            creation_date=BEGUN,
            fuzzy=False,
        )
        for name, sentence in self._sentences:
            for entry in entries(sentence):
                message = catalog.add(
                    entry.forms if entry.number else entry.forms[0],
                    locations=[(name, 0)],
                    auto_comments=filter(None, [sentence.note, entry.note]),
                    context=entry.context,
                )
                # Babel guesses, and takes "5% of" for a format.
                has_fields = any(field[1] for field in FIELD.finditer(entry.forms[0]))
                message.flags = {"python-brace-format"} if has_fields else set()
        return catalog

    def generated(self) -> dict[str, bytes]:
        """Each file by its path. A language with no sentence yet is left off the site."""
        files, lines = {"locales/messages.pot": written(self.template())}, ""
        for file in self.files:
            language = self._language(file)
            if language.sentences:
                said = {"generated": f"From {file.path.name}, by: python run.py tool translations"}
                content = json.dumps(said | language._asdict(), ensure_ascii=False, indent=0) + "\n"
                files[f"locales/{file.code}.json"] = content.encode()
                lines += f'    "{file.code}": {_summary(file.code, language)},\n'
        script = (self._root / SCRIPT).read_text("utf-8")
        return files | {SCRIPT: LIST.sub(lambda _: lines, script, count=1).encode()}

    def _language(self, file: PoFile) -> Language:
        sample = " ".join(form for entry in self.entries for form in file.translated(entry))
        language = conventions(file.code, FIELD.sub("", sample))
        translations = (
            (each, compiled(each, file.translated, language.direction))
            for _, each in self._sentences
        )
        return language._replace(
            plurals="".join(map(str, file.plurals)), sentences=_by_english(translations)
        )


def _by_english(
    translations: Iterable[tuple[Sentence, Translation | None]],
) -> dict[str, Translation | None]:
    """See `Language.translation`."""
    first: dict[str, Translation | None] = {}
    others: dict[str, Translation | None] = {}
    for sentence, translation in translations:
        if first.setdefault(sentence.en, translation) != translation:
            others[f"{sentence.fr}\x04{sentence.en}"] = translation
    return {en: translation for en, translation in first.items() if translation} | others


def _summary(code: str, language: Language) -> str:
    name, offer, decline = (language.translation(s.fr, s.en) for s in (NAME, OFFER, DECLINE))
    name = own_name(code) or (name if name and name != NAME.en else code)
    summary = {
        "name": name,
        "dir": language.direction,
        "offer": offer if offer and offer != OFFER.en else name,
        "decline": decline or DECLINE.en,
    }
    # An export puts this script inside its pages, where "</script" would end it.
    return json.dumps(summary, ensure_ascii=False).replace("<", r"\u003c")
