"""What the deck editor's tests share."""

import io
import json
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.pages.memory_player import saved_game
from tests.pages.support import open_settings, press

SAMPLES = Path(__file__).parent.parent / "samples"
ROWS = "#deck-preview tbody tr"


def open_editor(page):
    open_settings(page)
    press(page, "decks")
    expect(page.locator("#decks")).to_be_visible()
    return page


def expect_rows(page, pairs):
    cells = page.locator(f"{ROWS} td:nth-child(-n+2)")
    expect(cells).to_have_text([face for pair in pairs for face in pair])


def expect_notice(page, words):
    expect(page.locator("#notices")).to_contain_text(words)


def upload(page, field, files):
    given = [{"name": n, "mimeType": "", "buffer": content} for n, content in files.items()]
    page.set_input_files(field, given)


def take_away(page, action):
    """One of the editor's formats, which are folded away."""
    page.eval_on_selector("#deck-take", "details => details.open = true")
    return press(page, action) if action == "deck-print" else download(page, action)


def download(page, action):
    with page.expect_download() as coming:
        press(page, action)
    return coming.value.suggested_filename, coming.value.path().read_bytes()


def photo(colour, sideways=False):
    """A JPEG. A sideways one is stored with a black left half, which belongs at the top."""
    image, exif, file = Image.new("RGB", (800, 400), colour), Image.Exif(), io.BytesIO()
    if sideways:
        image.paste("black", (0, 0, 400, 400))
        exif[0x0112] = 6
    image.save(file, "JPEG", exif=exif)
    return file.getvalue()


def cards_by_text(page):
    """The saved game's cards, as a player who could see through them would read them."""
    game = saved_game(page)
    faces = list(dict.fromkeys(json.dumps(f) for pair in game["deck"]["pairs"] for f in pair))
    return [json.loads(faces[motif - 1]) for motif in game["cards"]]


def hand_over(page, kind, files, texts=None):
    """A drop or a paste, which no test can ask of the system."""
    page.evaluate(
        """([kind, files, texts]) => {
          const data = new DataTransfer();
          for (const [name, type, bytes] of files)
            data.items.add(new File([new Uint8Array(bytes)], name, {type}));
          for (const type in texts) data.setData(type, texts[type]);
          const options = {dataTransfer: data, clipboardData: data, bubbles: true};
          const event = new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options);
          document.querySelector("#decks").dispatchEvent(event);
        }""",
        [kind, [(name, sort, list(content)) for name, sort, content in files], texts or {}],
    )
