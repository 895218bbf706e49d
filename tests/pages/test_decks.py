"""The deck editor, from a list to a game, a link, a file and paper."""

import json
import re

from playwright.sync_api import expect

from tapis.memory.deck import Deck, Face
from tapis.memory.decks.link import write_fragment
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
    url = page.input_value("#share input")
    assert "?pairs=10&computer=hard#deck=" in url
    assert_accessible(page)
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

    longest = "".join(f"m{n};w{n}\n" for n in range(1000)) + ";;\n" * 500_000
    upload(page, "#deck-file", {"long": longest.encode()})
    expect(page.locator(ROWS)).to_have_count(1000)
    page.fill("#deck-text", "".join(f"m{n};w{n}\n" for n in range(25)))
    press(page, "deck-print")
    page.wait_for_function("window.printed")
    expect(page.locator("#deck-sheets svg")).to_have_count(50)
    boxes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert boxes == [(b"594", b"841")] * 3
    press(page, "deck-play")
    expect(page.locator("#decks")).to_be_hidden()
    assert len(set(cards_by_text(page))) == 20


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


def test_a_long_text_is_repeated_under_a_phones_table(visit):
    sentence = " ".join(["une phrase assez longue"] * 5)
    deck = Deck("", ((Face(sentence), Face("a")), (Face("b"), Face("c"))))
    page = visit(f"memory.html{write_fragment(deck)}", viewport=PHONE)
    page.locator("#tapis img").nth(cards_by_text(page).index(sentence)).click()
    expect(page.locator("#said")).to_have_text(sentence)
    assert page.evaluate("said.offsetHeight <= said.closest('.voice').offsetHeight")


def test_a_short_sum_or_a_large_number_stays_on_one_line(visit):
    page = visit("memory.html")
    open_editor(page)
    lines = """text => tapis.pyodide.then((python) => {
      const { text_card } = python.pyimport("tapis.web.memory.features.decks.drawing");
      const words = document.body.appendChild(text_card(text, "none")).querySelector("div div");
      return Math.round(words.offsetHeight / parseFloat(getComputedStyle(words).lineHeight));
    })"""
    texts = ["12 - 5", "12 × 12", "1 000 000", "un million"]
    assert [page.evaluate(lines, text) for text in texts] == [1, 1, 1, 2]
