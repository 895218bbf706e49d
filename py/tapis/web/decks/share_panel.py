"""What the share dialog adds to a link: its QR code, which can fill a projector, and its length."""

import asyncio
from functools import cache

from tapis.decks.qr_code import qr_picture
from tapis.texts import Text
from tapis.web import addresses, shell
from tapis.web.dom import clone, find
from tapis.web.events import on_action
from tapis.web.features import fetch_part, load_library
from tapis.web.view import View, view

LONG_LINK = 2000

MAY_BE_CUT = Text(
    "Ce lien compte {n:caractère|caractères} : une messagerie peut le couper, et son code QR ne "
    "se lit qu'en grand.",
    "This link has {n:character|characters}: a messaging app may cut it, and its QR code only "
    "scans when large.",
)
NO_CODE = Text(
    "Ce lien compte {n:caractère|caractères} : c'est trop pour un code QR, et une messagerie peut "
    "le couper.",
    "This link has {n:character|characters}: too many for a QR code, and a messaging app may cut "
    "it.",
)
NO_LINK = Text(
    "Un lien ne peut contenir ni image ni son. Envoyez le fichier du paquet : il s'ouvre dans "
    "« Mes cartes », avec « Ouvrir un fichier ».",
    "A link can hold no picture or sound. Send the deck file: it opens in “My cards”, with “Open "
    "a file”.",
)
NO_PHOTOS = Text(
    "Le lien n'emporte pas les photos : pour les donner aussi, envoyez le fichier.",
    "The link leaves the photos behind: to give them too, send the file.",
)
CODE = Text("Code QR du lien", "The link's QR code")
ENLARGE = Text("Agrandir pour projeter", "Enlarge for a projector")


async def add_code(url: str) -> None:
    """Call it once `shell.share` shows this link."""
    url = addresses.with_language(url)
    await fetch_part("decks-share")
    panel = _panel()
    if not panel.element.isConnected:
        find("#share-extra").append(panel.element)
    panel.part("div").fill("share-qr", 0)  # Never the code of the link before.
    panel.part("p").write("")
    await load_library("segno")
    await asyncio.sleep(0)
    if find("#share input").value != url:
        return
    picture = qr_picture(url)
    if len(url) >= LONG_LINK:
        panel.part("p").write((MAY_BE_CUT if picture else NO_CODE)(n=len(url)))
    for button in panel.part("div").fill("share-qr", bool(picture)):
        button.part("span").write(ENLARGE())
        for image in (button.part("img"), view("#qr-large img")):
            image.mark("src", picture)
            image.mark("alt", CODE())


@cache
def _panel() -> View:
    on_action("qr-large", lambda: shell.open_dialog("#qr-large"))
    return View(clone("share-code"))
