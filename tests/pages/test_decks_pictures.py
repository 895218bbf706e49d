"""Pictures in a deck: added, stored, swept and carried by a file."""

import json
import re

from playwright.sync_api import expect

from tests.pages.decks_support import (
    ROWS,
    SAMPLES,
    cards_by_text,
    download,
    expect_notice,
    expect_rows,
    hand_over,
    open_editor,
    photo,
    take_away,
    upload,
)
from tests.pages.support import (
    assert_accessible,
    press,
    reload,
    wait_for_state,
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
    size, top, bottom, margin = first.locator("[name=first] img[src]").evaluate(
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
    expect(page.locator(f"{ROWS} img:visible")).to_have_count(7)
    first.locator("[name=remove]").dblclick(delay=20)
    expect(page.locator(ROWS)).to_have_count(4)
    page.press("[data-action=deck-undo]", "Enter")
    first.locator("[name=remove]").press("Enter")
    expect(page.locator("[data-action=deck-undo]")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect_rows(page, pairs)
    press(page, "deck-link")
    expect(page.locator("#share")).to_contain_text("Envoyez le fichier")
    expect(page.locator("#share input:visible")).to_have_count(0)
    name, content = download(page, "deck-share-file")
    page.keyboard.press("Escape")

    # The deck is deleted, but a game still uses its pictures. Only the other deck's are swept.
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    open_editor(page).set_input_files("#deck-file", SAMPLES / "version-1.memory.json")
    expect_rows(page, [["bleu", "blue"], ["carré rouge", "red"]])
    for _ in range(2):
        page.press("[data-action=deck-delete]", "Enter")
    assert len(album(page)) == 6
    empty_the_bin = "for (key of Object.keys(localStorage)) if (/device.removed/.test(key)) "
    page.evaluate(empty_the_bin + "localStorage.removeItem(key)")  # It would keep them 30 days.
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
    expect(card).to_have_attribute("alt", re.compile(r"image \d+$"))  # Never its file's name.
    expect(card).to_have_attribute("src", re.compile("^data:image/jpeg"))
    page.evaluate("new Promise(r => indexedDB.deleteDatabase('tapis-vert.pictures').onsuccess = r)")
    reload(page)
    expect(card).to_have_attribute("src", re.compile("^data:image/svg.*image"))

    expect(open_editor(page).locator("#deck-status")).to_contain_text("pas conservé 5")
    take_away(page, "deck-save")
    expect_notice(page, "Ce fichier est incomplet")
    page.locator("[data-two] [name=part]").click()
    press(page, "deck-names")
    page.locator("#deck-gallery [name='0']").last.fill("")
    expect_rows(page, [*pairs[:2], ["b", "b"], ["d", "d"], ["c", "c"], ["image 9", "c (2)"]])


# The page's pictures wait for `release()`.
HELD_PICTURES = """{
  const { set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
  window.Image = function () {
    return Object.defineProperty(document.createElement("img"), "src", {
      set(url) { window.release = () => { window.release = null; set.call(this, url); }; },
    });
  };
}"""


def add_slow_photos(page):
    """They stay with their deck, and each is kept at once."""
    press(page, "deck-new")
    page.fill("#deck-text", "a;b")
    page.evaluate(HELD_PICTURES)
    upload(page, "#deck-pictures", {f"{n}.jpg": photo(n) for n in ("red", "blue", "green")})
    press(page, "deck-new")
    for _ in range(2):
        page.wait_for_function("Boolean(window.release)")
        page.evaluate("release()")
    expect(page.locator("#deck-status")).to_have_text("Fichier 3 sur 3…")
    expect(page.locator(ROWS)).to_have_count(0)
    reload(page)
    expect_rows(open_editor(page), [["a", "b"], ["red", "red"], ["blue", "blue"]])
    expect(page.locator(f"{ROWS} img:visible")).to_have_count(4)


def test_photos_are_cropped_added_slowly_and_learnt_in_a_lesson(visit):
    page = open_editor(visit("memory.html"))
    upload(page, "#deck-pictures", {"phare.jpg": photo("red", sideways=True)})

    def expect_corner(colour):
        page.wait_for_function(
            """colour => {
              const brush = new OffscreenCanvas(512, 512).getContext("2d");
              brush.drawImage(document.querySelector("#deck-gallery img"), 0, 0);
              const [red, green, , drawn] = brush.getImageData(9, 256, 1, 1).data;
              return drawn && (green > 128 ? "margin" : red > 128 ? "red" : "black") === colour;
            }""",
            arg=colour,
        )

    page.click("[name=first]")
    page.press("#deck-crop [name=y]", "End")
    assert_accessible(page)
    press(page, "deck-crop")
    expect_corner("red")
    page.click("[name=first]")
    page.hover("#deck-crop canvas")
    page.mouse.down()
    page.mouse.move(683, 760)
    page.mouse.up()
    press(page, "deck-crop")
    expect_corner("black")
    for _ in range(2):
        page.press("[data-action=deck-undo]", "Enter")
    expect_corner("margin")
    add_slow_photos(page)

    with page.expect_navigation(url=re.compile(r"lesson.html\?deck=")):
        page.dispatch_event("[data-action=deck-lesson]", "click")
    wait_for_state(page)
    expect(page.locator("#words img:visible")).to_have_count(4)
    assert_accessible(page)
    press(page, "start")
    expect(page.locator("#tapis img[src^='data:image/jpeg']")).to_have_count(4)
