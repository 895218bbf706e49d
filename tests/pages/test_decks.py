"""The deck editor, from a list or pictures to a game, a link, a file and paper."""

import io
import json
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tapis.memory.deck import Deck, Face
from tapis.memory.decks.link import write_fragment
from tests.pages.support import (
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    press,
    reload,
    stored,
    switch_language,
)

SAMPLES = Path(__file__).parent.parent / "samples"
SUMS = [["2+2", "4"], ["1+3", "4"], ["<b>&amp;</b>", "=A1"]]
ROWS = "#deck-preview tbody tr"
NO_DIALOG_FOR_PRINT = "window.print = () => { window.printed = true }"


def open_editor(page):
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


def download(page, action):
    with page.expect_download() as coming:
        press(page, action)
    return coming.value.suggested_filename, coming.value.path().read_bytes()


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


def photo(colour, sideways=False):
    """A JPEG. A sideways one is stored with a black left half, which belongs at the top."""
    image, exif, file = Image.new("RGB", (800, 400), colour), Image.Exif(), io.BytesIO()
    if sideways:
        image.paste("black", (0, 0, 400, 400))
        exif[0x0112] = 6
    image.save(file, "JPEG", exif=exif)
    return file.getvalue()


def album(page):
    return page.evaluate(
        """() => new Promise(done => {
          indexedDB.open("tapis-vert.pictures").onsuccess = ({target: {result: base}}) => {
            const request = base.transaction("pictures").objectStore("pictures").getAllKeys();
            request.onsuccess = () => { base.close(); done(request.result); };
          };
        })"""
    )


def deck_names(page):
    return page.locator("#deck-choice option")


def cards_by_text(page):
    """The saved game's cards, as a player who could see through them would read them."""
    game = stored(page, "memory.games")["games"][-1]
    faces = list(dict.fromkeys(json.dumps(f) for pair in game["deck"]["pairs"] for f in pair))
    return [json.loads(faces[motif - 1]) for motif in game["cards"]]


def test_from_a_list_to_a_link_that_plays_against_the_computer(visitor):
    page = open_editor(visitor.open("memory.html?computer=hard", viewport=PHONE))
    assert_accessible(page)
    press(page, "deck-capitals")
    expect(page.locator(ROWS)).to_have_count(10)
    page.fill("#deck-text", "\n".join("\t".join(pair) for pair in SUMS))
    page.fill("#deck-name", "Sommes")
    expect_rows(page, SUMS)
    press(page, "deck-link")
    url = page.input_value("#share input")
    assert "?pairs=10&computer=hard#deck=" in url
    assert_accessible(page)
    press(page, "close")
    expect(page.locator("dialog[open]")).to_have_id("decks")
    page.fill("#deck-text", "a;b\nc;d")

    pupil = visitor.open(url.removeprefix(visitor.url))
    cards, texts = pupil.locator("#tapis td > img"), cards_by_text(pupil)
    expect(cards).to_have_count(6)
    cards.nth(texts.index("1+3")).click()
    cards.nth(texts.index("4")).click()
    expect(pupil.locator("#seats dd").first).to_have_text("1")
    cards.nth(texts.index("<b>&amp;</b>")).click()
    card = cards.nth(texts.index("<b>&amp;</b>"))
    expect(card).to_have_attribute("alt", re.compile("<b>&amp;</b>$"))
    assert "%26lt%3Bb%26gt%3B%26amp%3Bamp%3B" in card.get_attribute("src")
    cards.nth(texts.index("2+2")).click()
    expect(pupil.locator("#message")).to_have_attribute("data-outcome", "loss")

    open_editor(pupil)
    assert_accessible(pupil)
    press(pupil, "deck-keep")
    expect_rows(pupil, SUMS)
    for tab in (pupil, page):
        expect(deck_names(tab)).to_have_text(["Sommes", "Sommes (2)"])
    expect_rows(page, [["a", "b"], ["c", "d"]])


def test_lists_doubts_refusals_and_exports(visit):
    page = open_editor(visit("memory.html", before=NO_DIALOG_FOR_PRINT))
    text = "Mots\r\nrecto;verso\r\n😀;=1+1\r\nété;summer\r\n" + "x" * 121 + ";y"
    upload(page, "#deck-file", {"CM2.csv": text.encode("utf-16")})
    pairs = [["😀", "=1+1"], ["été", "summer"]]
    expect_rows(page, pairs)
    lines = page.locator("#deck-notes [name=line]")
    expect(lines).to_have_text(["Ligne 1", "Ligne 2", "Ligne 5"])
    lines.last.click()
    page.keyboard.type("x;y")
    page.uncheck("[name=header]")
    page.locator("#deck-notes [name=answer]").first.click()
    pairs = [["Mots", "Mots"], ["recto", "verso"], *pairs, ["x", "y"]]
    expect_rows(page, pairs)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert_fits(page, "#decks")
        assert page.evaluate("decks.scrollWidth <= decks.clientWidth")
    switch_language(page)
    expect(page.locator("#deck-notes")).to_contain_text("Kept, as you asked.")

    for content, reason in [
        (b"PK\x03\x04", "workbook"),
        (b"a;b\n" * 1001, "at most 1,000"),
        (b"a" * 2_200_000, "over 2 MB"),
        (b'{"version":9,"format":"tapis-vert-deck"}', "newer version"),
    ]:
        upload(page, "#deck-file", {"other": content})
        expect_notice(page, reason)
    expect_rows(page, pairs)

    name, content = download(page, "deck-export")
    assert name == "CM2.csv" and b'"\'=1+1"' in content
    upload(page, "#deck-file", {name: content})
    expect(page.locator("#deck-name")).to_have_value("CM2 (2)")
    expect_rows(page, pairs)

    upload(page, "#deck-file", {"wide.txt": b"10 - 3,7,a\n9 - 1,8,b"})
    expect(page.locator("#deck-doubt")).to_contain_text("“comma” would suit too")
    page.select_option("[name=separator]", "comma")
    page.select_option("[name=right]", "2")
    expect_rows(page, [["10 - 3", "a"], ["9 - 1", "b"]])
    page.click("#decks summary")
    assert_accessible(page)

    upload(page, "#deck-file", {"long": "".join(f"m{n};w{n}\n" for n in range(1000)).encode()})
    expect(page.locator(ROWS)).to_have_count(1000)
    page.fill("#deck-text", "".join(f"m{n};w{n}\n" for n in range(25)))
    press(page, "deck-print")
    page.wait_for_function("window.printed")
    expect(page.locator("#deck-sheets img")).to_have_count(50)
    boxes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert boxes == [(b"594", b"841")] * 3
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    assert len(set(cards_by_text(page))) == 20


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
          return [image.naturalWidth, ...[[256, 20], [256, 490], [20, 256]].map(p => [...lit(...p)])];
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
    page.set_input_files("#deck-file", SAMPLES / "version-1.memory.json")
    expect_rows(page, [["bleu", "blue"], ["carré rouge", "red"]])
    open_editor(page)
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


def test_nothing_is_lost(visitor):
    newer = '{"version":2,"decks":"of another kind"}'
    cut = write_fragment(Deck("", ((Face("a"), Face("b")),) * 2))[:-9]
    setting = f"localStorage['tapis-vert.memory.library'] ??= '{newer}'"
    page = visitor.open("memory.html" + cut, before=setting)
    expect_notice(page, "Ce lien est coupé")
    open_editor(page)
    expect_notice(page, "version plus récente")
    page.keyboard.type("chien - dog\nchat - ")
    reload(page)
    open_editor(page)
    expect(page.locator("#deck-text")).to_have_value("chien - dog\nchat - ")
    assert stored(page, "memory.library") == json.loads(newer)

    press(page, "deck-copy")
    press(page, "deck-delete")
    press(page, "deck-delete")
    expect(deck_names(page)).to_have_text(["Nouveau paquet"])
    press(page, "deck-undo")
    press(page, "deck-undo")
    expect(deck_names(page)).to_have_text(["Mon paquet", "Mon paquet (2)"])

    # A tab that has not heard of another tab's change keeps both versions.
    page.evaluate(
        """key => localStorage[key] = localStorage[key].replaceAll("chien", "loup")""",
        "tapis-vert.memory.library~1",
    )
    page.fill("#deck-text", "chien - dog\nchat - cat")
    lists = [deck["list"][:4] for deck in stored(page, "memory.library~1")["decks"]]
    assert lists == ["loup", "loup", "chie"]

    page.evaluate(
        """() => { Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
          throw new DOMException("", "QuotaExceededError");
        } }"""
    )
    upload(page, "#deck-pictures", {"mer.jpg": photo("blue")})
    expect(page.locator("#deck-status")).to_contain_text("ne peut pas conserver")
    assert_accessible(page)
    page.keyboard.press("Escape")
    open_editor(page)
    expect_rows(page, [["chien", "dog"], ["chat", "cat"], ["mer", "mer"]])
    assert len(json.loads(download(page, "deck-save")[1])["pictures"]) == 1
    press(page, "deck-play")
    expect(page.locator("#tapis img")).to_have_count(6)
