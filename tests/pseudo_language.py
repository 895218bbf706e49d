"""Fills the template, as a translator would. By default, in a long right-to-left language."""

import re
import shutil
from io import BytesIO
from string import ascii_letters

from babel.messages.pofile import read_po, write_po

from tools.browser import ROOT

HEBREW = str.maketrans(ascii_letters, "אבגדהוזחטיכלמנסעפצקרשתםןךף" * 2)
THREE_FORMS = "nplurals=3; plural=(n == 1 ? 0 : n % 10 == 2 ? 1 : 2);"


def lengthened(english, form=0):
    """Each word is a third longer, and has no Latin letter left, but in placeholders and code."""

    def change(found):
        word = found[1]
        return (word + word[: len(word) // 3]).translate(HEBREW) if word else found[0]

    return re.sub(r"{[^{}]*}|`.*?`|([A-Za-z]+)", change, english)


def copy_sources(folder):
    for name in ("js", "parts", "py"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for page in ROOT.glob("*.html"):
        shutil.copy(page, folder)
    (folder / "locales").mkdir()


def fill(template, path, translate=lengthened):
    with template.open("rb") as file:
        catalog = read_po(file)
    for message in filter(lambda message: message.id, catalog):
        if message.pluralizable:
            message.string = [translate(message.id[min(n, 1)], n) for n in range(3)]
        else:
            message.string = translate(message.id)
    catalog.mime_headers = [("Plural-Forms", THREE_FORMS)]
    write_po(file := BytesIO(), catalog)
    header = f'"Plural-Forms: {THREE_FORMS}\\n"\n"MIME-Version'
    path.write_text(file.getvalue().decode().replace('"MIME-Version', header, 1), "utf-8")
