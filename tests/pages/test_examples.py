"""The two examples on stock PyScript, played from an export and from the checkout."""

import pytest
from playwright.sync_api import expect

from tapis.blackjack.classic import Classic, total
from tapis.host.site import plain_site, read_files
from tests.pages.support import Visitor
from tools.browser import ROOT, hosting

WORDS = {"win": "Gagné", "tie": "Égalité", "loss": "Perdu"}
NO_PAUSE = "{ const usual = setTimeout; setTimeout = (f, ms) => usual(f, Math.min(ms, 50)) }"


def violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    return page.evaluate("axe.run().then(found => found.violations.map(each => each.id))")


@pytest.fixture
def open_example(browser):
    visitors = []

    def open_example(host, name):
        visitors.append(Visitor(browser, host.url))
        page = visitors[0].open(f"examples/{name}.html", state=None, before=NO_PAUSE)
        expect(page.locator("#message")).not_to_contain_text("démarre", timeout=60_000)
        return page

    yield open_example
    visitors[0].leave()
    assert [p for p in visitors[0].problems if not p.endswith("python_stdlib.zip")] == []


def test_memory_is_played_to_its_end_in_an_export(open_example, host):
    page = open_example(host, "memory")
    cards, places = page.locator("#tapis img"), {}
    page.evaluate("""() => {
      window.seen = [];
      const note = () => document.querySelectorAll("#tapis img").forEach((image, card) => {
        if (image.dataset.etat === "1") seen[card] = image.src;
      });
      new MutationObserver(note).observe(tapis, { subtree: true, attributes: true });
    }""")

    def move(first, second):
        cards.nth(first).click()
        expect(cards.nth(first)).to_have_attribute("data-etat", "1")
        cards.nth(second).press("Enter")
        expect(page.locator("img[data-etat='1']")).to_have_count(0)

    for card in range(0, 20, 2):
        move(card, card + 1)
    for card, picture in enumerate(page.evaluate("seen")):
        places.setdefault(picture, []).append(card)
    assert len(places) == 10
    for first, second in places.values():
        if cards.nth(first).get_attribute("data-etat") == "0":
            move(first, second)
    expect(page.locator("#message")).to_contain_text("Bravo")
    page.click("#rejouer")
    expect(page.locator("img[data-etat='0']")).to_have_count(20)
    assert violations(page) == []


def test_blackjack_follows_the_classic_rules_in_the_checkout(open_example):
    with hosting(plain_site(ROOT) | read_files(ROOT, ["runtime/*/*"])) as host:
        page = open_example(host, "blackjack")

        def hand(who):
            numbers = r"images => images.map(image => +image.src.match(/(\d+)\.png/)[1])"
            return page.locator(f"#{who} img").evaluate_all(numbers)

        for hit in ("#carte", "#paquet") * 4:
            while total(hand("joueur")) < 15:
                before = len(hand("joueur"))
                page.click(hit)
                expect(page.locator("#joueur img")).to_have_count(before + 1)
            page.click("#reste")
            player, bank = hand("joueur"), hand("banque")
            game = Classic([player[0], bank[0], *player[1:], *bank[1:]])
            for _ in player[1:]:
                game.carte()
            game.reste()
            assert (game.player, game.bank) == (player, bank)
            expect(page.locator("#message")).to_contain_text(WORDS[game.outcome.value])
            page.click("#rejouer")
        assert violations(page) == []


@pytest.mark.parametrize("name", ["memory", "blackjack"])
def test_an_example_is_short_and_stands_alone(name):
    code = (ROOT / f"examples/{name}.py").read_text("utf-8")
    assert len(code.splitlines()) < 90
    assert "from tapis" not in code
    link = f'href="examples/{name}.py" target="_blank" data-en="The whole original game, in '
    assert f"{link}{len(code.splitlines())} lines" in (ROOT / "parts/hood.html").read_text("utf-8")
