"""Pictures in a deck: added, stored, swept and carried by a file."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.pages.decks_support import (
    ROWS,
    cards_by_text,
    download,
    expect_notice,
    expect_rows,
    open_editor,
    photo,
    upload,
)
from tests.pages.support import (
    assert_accessible,
    press,
    reload,
)

SAMPLES = Path(__file__).parent.parent / "samples"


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


def album(page):
    return page.evaluate(
        """() => new Promise(done => {
          indexedDB.open("tapis-vert.pictures").onsuccess = ({target: {result: base}}) => {
            const request = base.transaction("pictures").objectStore("pictures").getAllKeys();
            request.onsuccess = () => { base.close(); done(request.result); };
          };
        })"""
    )


def test_pictures_are_upright_kept_and_carried_by_a_file(visitor):
    page = open_editor(visitor.open("memory.html"))
    files = {"le_phare.jpg": photo("red", sideways=True), "bad.jpg": b"no", "b.jpg": photo("blue")}
    upload(page, "#deck-pictures", files)
    expect_rows(page, [["le phare"] * 2, ["b"] * 2])
    expect_notice(page, "bad.jpg")
    first = page.locator("#deck-gallery li").first
    size, top, bottom, margin = first.locator("> img[src]").evaluate(
        """async image => {
          await image.decode();
          const brush = new OffscreenCanvas(512, 512).getContext("2d");
          brush.drawImage(image, 0, 0);
          const lit = (x, y) => brush.getImageData(x, y, 1, 1).data.slice(0, 2).map(v => v > 128);
          const points = [[256, 20], [256, 490], [20, 256]];
          return [image.naturalWidth, ...points.map(point => [...lit(...point)])];
        }"""
    )
    assert (size, top, bottom, margin) == (512, [0, 0], [1, 0], [1, 1])

    hand_over(page, "drop", [("c.jpg", "image/jpeg", photo("green"))])
    expect(page.locator(ROWS)).to_have_count(3)
    hand_over(page, "paste", [("c.jpg", "image/jpeg", photo("yellow"))])
    expect(page.locator(ROWS)).to_have_count(4)
    cells = {"text/plain": "un\tone", "text/html": "<table>"}
    hand_over(page, "paste", [("cells.jpg", "image/jpeg", photo("white"))], cells)
    first.locator("[name='1']").fill("lighthouse")
    with page.expect_file_chooser() as chooser:
        page.locator("#deck-gallery [name=second]").nth(1).click()
    chooser.value.set_files({"name": "d.jpg", "mimeType": "", "buffer": photo("pink")})
    pairs = [["un", "one"], ["le phare", "lighthouse"], ["b", "d"], ["c", "c"], ["c (2)"] * 2]
    expect_rows(page, pairs)
    first.locator("[name=remove]").click()
    expect(page.locator("[data-action=deck-undo]")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect_rows(page, pairs)
    press(page, "deck-link")
    expect_notice(page, "Enregistrer le fichier")
    name, content = download(page, "deck-save")

    # The deck is deleted, but a game still uses its pictures. Only the other deck's are swept.
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    open_editor(page).set_input_files("#deck-file", SAMPLES / "version-1.memory.json")
    expect_rows(page, [["bleu", "blue"], ["carré rouge", "red"]])
    for _ in range(2):
        press(page, "deck-delete")
    assert len(album(page)) == 6
    reload(page)
    open_editor(page)
    looks = (album(page) for _ in range(500))  # Each look waits its turn behind the sweep's.
    kept = next(keys for keys in looks if len(keys) != 6)
    assert sorted(kept) == sorted(json.loads(content)["pictures"])

    visitor.leave()
    page = open_editor(visitor.open("memory.html"))
    upload(page, "#deck-file", {name: content})
    expect_rows(page, pairs)
    press(page, "deck-play")
    expect(page.locator("#tapis img")).to_have_count(10)
    lighthouse = next(n for n, face in enumerate(cards_by_text(page)) if "phare" in str(face))
    card = page.locator("#tapis img").nth(lighthouse)
    card.click()
    expect(card).to_have_attribute("src", re.compile("^data:image/jpeg"))
    page.evaluate("new Promise(r => indexedDB.deleteDatabase('tapis-vert.pictures').onsuccess = r)")
    reload(page)
    expect(card).to_have_attribute("src", re.compile("le%20phare"))

    open_editor(page).locator("[data-two] [name=second]").click()
    press(page, "deck-names")
    page.locator("#deck-gallery [name='0']").last.fill("")
    expect_rows(page, [*pairs[:2], ["b", "b"], ["d", "d"], ["c", "c"], ["image 9", "c (2)"]])
