"""The deck editor, from a list to a game, a link, a file and paper."""

import base64
import json
import random
import re
import zlib

from playwright.sync_api import expect

from tapis.decks.deck import Deck, Face
from tapis.decks.link import write_fragment
from tapis.decks.qr_code import qr_picture
from tests.decks.support import xlsb
from tests.pages.decks_support import (
    ROWS,
    SAMPLES,
    cards_by_text,
    download,
    expect_notice,
    expect_rows,
    open_editor,
    photo,
    take_away,
    upload,
)
from tests.pages.memory_player import expect_outcome
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    press,
    reload,
    ring,
    stored,
    switch_language,
    wait_for_state,
)

SUMS = [["2+2", "4"], ["1+3", "4"], ["<b>&amp;</b>", "=A1"]]
NO_DIALOG_FOR_PRINT = "window.print = () => { window.printed = true }"


def deck_names(page):
    return page.locator("#deck-choice option")


def test_from_a_list_to_a_link_that_plays_against_the_computer(visitor):
    page = open_editor(visitor.open("memory.html?computer=hard", viewport=PHONE))
    assert_accessible(page)
    press(page, "deck-capitals")
    expect(page.locator(ROWS)).to_have_count(10)
    page.fill("#deck-text", "\n".join("\t".join(pair) for pair in SUMS))
    page.fill("#deck-name", "Sommes")
    expect_rows(page, SUMS)
    press(page, "deck-link")
    expect(page.locator("#share [data-qr]")).to_be_visible()
    url = page.input_value("#share input[type=text]")
    assert "memory.html?pairs=3#deck=" in url
    url = url.replace("#", "&computer=hard#")
    press(page, "close")
    expect(page.locator("dialog[open]")).to_have_id("decks")
    page.fill("#deck-text", "a;b\nc;d")

    pupil = visitor.open(url.removeprefix(visitor.url), before=HELD_TIMERS)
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
    for _ in range(10):  # The computer's cards and pauses, with no waiting.
        ring(pupil)
    expect_outcome(pupil, "loss")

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
        (b"PK\x03\x04", "workbook is damaged"),
        (b"a;b\n" * 1001, "at most 1,000"),
        (b"a" * 2_200_000, "over 2 MB"),
        (b'{"version":9,"format":"tapis-vert-deck"}', "newer version"),
    ]:
        upload(page, "#deck-file", {"other": content})
        expect_notice(page, reason)
    expect_rows(page, pairs)

    name, content = take_away(page, "deck-export")
    assert name == "CM2.csv" and b'"\'=1+1"' in content
    upload(page, "#deck-file", {name: content})
    expect(page.locator("#deck-name")).to_have_value("CM2 (2)")
    expect(page.locator("#deck-doubts")).to_be_empty()
    expect_rows(page, pairs)

    upload(page, "#deck-file", {"wide.txt": b"10 - 3,7,a\n9 - 1,8,b"})
    expect(page.locator("#deck-doubt")).to_contain_text("“dash” would suit too")
    page.select_option("[name=separator]", "comma")
    page.select_option("[name=right]", "2")
    expect_rows(page, [["10 - 3", "a"], ["9 - 1", "b"]])
    page.click("#decks summary")
    assert_accessible(page)

    longest = "".join(f"m{n};w{n}\n" for n in range(1000)) + ";;\n" * 500_000
    upload(page, "#deck-file", {"long": longest.encode()})
    expect(page.locator(ROWS)).to_have_count(1000)
    page.fill("#deck-text", "".join(f"m{n};w{n}\n" for n in range(25)))
    take_away(page, "deck-print")
    page.wait_for_function("window.printed")
    expect(page.locator("#deck-sheets div div")).to_have_count(50)
    page.fill("#deck-name", "Printed by the browser itself")
    margins = dict.fromkeys(["top", "right", "bottom", "left"], "20mm")
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper, margin=margins).count(b"/MediaBox") == 3
    expect(page.locator("#deck-sheets b").first).to_have_text("Printed by the browser itself")
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    assert len(set(cards_by_text(page))) == 20


def test_nothing_is_lost(visitor):
    newer = '{"version":9,"decks":"of another kind"}'
    cut = write_fragment(Deck("", ((Face("a"), Face("b")),) * 2))[:-9]
    setting = f"localStorage['tapis-vert.memory.library'] ??= '{newer}'"
    setting += "; navigator.storage.persist = async () => (window.asked = true)"
    page = visitor.open("memory.html" + cut, before=setting)
    expect_notice(page, "Ce lien est coupé")
    open_editor(page)
    expect_notice(page, "version plus récente")
    assert not page.evaluate("window.asked")
    page.keyboard.type("chien - dog\nchat - ")
    assert page.evaluate("window.asked")
    expect(page.locator("#deck-lasting")).to_be_visible()
    reload(page)
    open_editor(page)
    expect(page.locator("#deck-text")).to_have_value("chien - dog\nchat - ")
    assert stored(page, "memory.library") == json.loads(newer)

    press(page, "deck-copy")
    page.dblclick("[data-action=deck-delete]", delay=20)
    expect(deck_names(page)).to_have_text(["chien - dog…"])
    page.press("[data-action=deck-delete]", "Enter")
    expect(deck_names(page)).to_have_text(["Nouveau paquet"])
    expect(page.locator("[data-action=deck-undo]")).to_have_text("Annuler (2)")
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(deck_names(page)).to_have_text(["chien - dog…", "Mon paquet (2)"])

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
    assert len(json.loads(take_away(page, "deck-save")[1])["pictures"]) == 1
    press(page, "deck-play")
    expect(page.locator("#tapis img")).to_have_count(6)


def test_words_are_whole_inside_wide_cards_and_the_sides_differ(visit):
    pairs = [("environnement", "environment"), ("12 × 12", "144"), ("Wolkenkratzerfenster", "قلب")]
    deck = Deck("", tuple((Face(one), Face(other)) for one, other in pairs))
    options = {"version": 1, "pause": 0, "preview": True}
    options |= {"keep_pairs": False, "hide_clock": False, "sounds": False}
    setting = f"localStorage['tapis-vert.memory.options'] = '{json.dumps(options)}'"
    page = visit(f"memory.html{write_fragment(deck)}", viewport=PHONE, before=HELD_TIMERS + setting)
    cards = page.locator("#tapis img").evaluate_all(
        """images => images.map(image => {
          const source = decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
          const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
          const lines = [...document.body.appendChild(svg).querySelectorAll("text")];
          const fits = lines.every(line => line.getBBox().x > 0);
          svg.remove();
          const paper = svg.style.background;
          const wide = image.width > 1.2 * image.height;
          return [lines.map(line => line.textContent).join("|"), [fits && wide, paper]];
        })"""
    )
    cards = dict(cards)
    assert all(sound for sound, _ in cards.values())
    assert cards["144"][1] != cards["12\xa0×\xa012"][1]
    assert {"environnement", "environ-|nement"} & set(cards)
    assert "Wolkenkrat-|zerfenster" in cards

    sentence = " ".join(["une phrase assez longue"] * 5)  # It is repeated under the table.
    open_editor(page).fill("#deck-text", f"{sentence};a\nb;c")
    press(page, "deck-play")
    expect(page.locator("#tapis img")).to_have_count(4)
    ring(page)
    page.locator("#tapis img").nth(cards_by_text(page).index(sentence)).click()
    expect(page.locator("#said")).to_have_text(sentence)
    assert page.evaluate("said.offsetHeight <= said.closest('.voice').offsetHeight")


def test_deep_nesting_and_long_lines_are_refused_and_python_lives(visit):
    nested = b'{"version":1,"format":"tapis-vert-deck","pairs":' + b"[" * 10_000
    link = "#deck=" + base64.urlsafe_b64encode(zlib.compress(nested)).decode()
    setting = "localStorage['tapis-vert.memory.library'] = '['.repeat(10000)"
    page = visit(
        "memory.html" + link, before=setting, permissions=["clipboard-read", "clipboard-write"]
    )
    expect_notice(page, "Ce lien est abîmé")
    open_editor(page)
    expect_notice(page, "sauvegarde abîmée")
    upload(page, "#deck-file", {"deep.json": nested})
    expect_notice(page, "fichier de paquet est abîmé")
    page.evaluate("navigator.clipboard.writeText('word '.repeat(3000))")
    page.press("#deck-text", "ControlOrMeta+v")
    expect_notice(page, "bien trop longue")
    expect(page.locator("#deck-text")).to_have_value("")

    press(page, "deck-words")  # An example is not in the library, so it goes in the address.
    with page.expect_navigation(url=re.compile("lesson.html#deck=")):
        press(page, "deck-lesson")
    wait_for_state(page)
    expect(page.locator("#words")).to_contain_text("oiseau")


def test_workbooks_other_signs_and_clashes(visit):
    page = open_editor(visit("memory.html"))
    for ending in ("xlsx", "xls", "ods"):
        page.set_input_files("#deck-file", SAMPLES / f"workbook.{ending}")
        expect(page.locator(ROWS).first).to_have_text("7 × 8" + "56" + "1")
        page.select_option("#deck-sheet-choice", label="Mots")
        expect_rows(page, [["été", "summer"], ["cœur", "heart"]])
    assert_accessible(page)
    for ending, cell in [("xlsx", "C15"), ("ods", "C6"), ("xls", "C15")]:
        page.set_input_files("#deck-file", SAMPLES / f"formats.{ending}")
        expect(page.locator("#deck-unread")).to_contain_text(cell)
        expect(page.locator(ROWS).first).to_have_text("un quart" + "25 %" + "1")
    expect(page.locator(ROWS).nth(3)).to_contain_text("1 234,50 €")
    upload(page, "#deck-file", {"a.xlsb": xlsb()})
    expect_rows(page, [["été", "summer"]])
    for name, reason in [("protected.xlsx", "mot de passe"), ("far.xls", "trop grand")]:
        page.set_input_files("#deck-file", SAMPLES / f"workbook-{name}")
        expect_notice(page, reason)
    upload(page, "#deck-file", {"cut.xls": (SAMPLES / "workbook.xls").read_bytes()[:1500]})
    expect_notice(page, "classeur est abîmé")
    upload(page, "#deck-file", {"excel.csv": "été;summer\r\ncœur;heart\r\n".encode("cp1252")})
    expect_rows(page, [["été", "summer"], ["cœur", "heart"]])
    for encoding, name, word in [
        ("mac_roman", "Macintosh", "l’été"),
        ("cp932", "Japonais", "ねこ"),
    ]:
        upload(page, "#deck-file", {f"{name}.csv": f"{word};a\nb;c".encode(encoding)})
        expect(page.locator("#deck-name")).to_have_value(name)
        page.select_option("#deck-encoding select", name)
        expect_rows(page, [[word, "a"], ["b", "c"]])
    upload(page, "#deck-file", {"sums.csv": "3×4;12\n5×6;30".encode()})
    expect_rows(page, [["3×4", "12"], ["5×6", "30"]])
    expect(page.locator("#deck-encoding")).to_be_hidden()
    expect(page.locator("[name=separator]")).to_be_hidden()
    page.fill("#deck-text", "Bonjour\n\nfr|en\n-|-\n**un**|[one](https://é.example)")
    expect_rows(page, [["un", "one"]])

    press(page, "deck-new")
    page.fill("#deck-text", "voler-fly\nvoler-steal\nmouche-fly")
    expect(page.locator("#deck-notes li")).to_contain_text("deux cartes identiques")
    page.fill("[name=sign]", "-")
    expect_rows(page, [["voler", "fly"], ["voler", "steal"], ["mouche", "fly"]])
    expect(page.locator("#deck-clash")).to_contain_text("mouche")
    press(page, "deck-play")
    expect(page.locator("#tapis img")).to_have_count(4)
    open_editor(page).fill("#deck-text", "a-b\nc-d\ne-f")
    page.keyboard.press("Escape")
    press(page, "again")
    expect(page.locator("#tapis img")).to_have_count(6)


def test_the_teacher_chooses_what_a_link_gives(visit):
    page = open_editor(visit("memory.html?pairs=6&computer=hard", viewport=PHONE))
    link, code = page.locator("#share input[type=text]"), page.locator("#share [data-qr]")

    def share(pairs):
        chance = random.Random(1)
        page.fill("#deck-text", "".join(f"{chance.random()};m{n}\n" for n in range(pairs)))
        press(page, "deck-link")

    def expect_link(start):
        expect(link).to_have_value(re.compile(re.escape(start)))
        expect(code).to_have_attribute("src", qr_picture(link.input_value()))

    share(12)
    expect_link("/memory.html?pairs=12#deck=")
    page.select_option("#share [name=size]", "6")
    expect_link("/memory.html?pairs=6#deck=")
    page.check("#share [value=lesson]")
    expect_link("/lesson.html#deck=")
    expect(page.locator("#share [value=lesson]")).to_be_focused()
    assert_accessible(page)
    code.click()
    assert page.locator("#qr-large img").bounding_box()["width"] == PHONE["width"]
    assert page.pdf().count(b"/MediaBox") == 1 and not page.locator("#deck-sheets div").count()
    assert_accessible(page)
    for _ in range(2):
        page.keyboard.press("Escape")

    share(140)
    expect_link("/lesson.html#deck=")
    expect(page.locator("#share")).to_contain_text("une messagerie peut le couper")
    page.keyboard.press("Escape")
    share(400)
    expect(page.locator("#share")).to_contain_text("trop pour un code QR")
    expect(code).to_have_count(0)
    assert len(json.loads(download(page, "deck-share-file")[1])["pairs"]) == 400

    page.keyboard.press("Escape")
    with page.expect_navigation(url=re.compile(r"teacher.html\?view=marks")):
        press(page, "deck-results")
    wait_for_state(page)
    expect(page.locator("#book-empty")).to_be_visible()  # Sharing makes no assignment.
