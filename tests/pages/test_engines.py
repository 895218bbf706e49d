import pytest

from tests.pages.engines import page_in, until

# Noted at the click itself: on a busy machine, a missed pair turns back before it can be read.
NOTE_FACES = """addEventListener("click", ({ target }) => {
  (window.faces ??= []).push(target.getAttribute("src"));
})"""


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_whole_game_of_each(engine, playwright, host):
    with page_in(engine, playwright) as page:

        def read(selector, name):
            return page.evaluate(f"document.querySelector('{selector}')?.getAttribute('{name}')")

        def visit(path):
            page.goto(host.url + path)
            until(lambda: read("html", "data-state") != "loading")
            assert read("html", "data-state") == "ready", page.evaluate("failure.textContent")

        def assert_fits():
            assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

        visit("memory.html?deal=2026-12-25")
        places = [
            f"#tapis tr:nth-child({n // 5 + 1}) td:nth-child({n % 5 + 1}) img" for n in range(20)
        ]
        page.evaluate(NOTE_FACES)
        for place in places:
            page.click(place)
        faces = page.evaluate("window.faces")
        assert faces[:3] == ["images/carte5.png", "images/carte8.png", "images/carte1.png"]
        for _, place in sorted(zip(faces, places, strict=True)):
            page.click(place)
        assert until(lambda: read("#message", "data-outcome")) == "win"
        assert_fits()

        visit("blackjack.html?cards=10,22,9,5,13")
        page.click("[data-action=hit]")
        page.click("[data-action=stand]")
        assert until(lambda: read("#message", "data-outcome")) == "win"
        assert (read("#player", "data-total"), read("#bank", "data-total")) == ("19", "24")

        visit("blackjack.html?rules=france&coach=1&cards=6,10,23,5,7")
        expected = float(until(lambda: read("[data-action=hit]", "data-ev")))
        assert expected == pytest.approx(-0.57081726634, abs=1e-9)
        page.click("[data-action=double]")
        assert until(lambda: read("#message", "data-net")) == "2"
        assert_fits()

        visit("memory.html?pairs=3&theme=animals&decks=1")
        until(lambda: read("[data-action=deck-times]", "data-action"))
        page.click("[data-action=deck-times]")
        until(lambda: page.evaluate("document.querySelector('#deck-preview tbody tr') !== null"))
        page.click("[data-action=deck-play]")
        until(lambda: not page.evaluate("document.querySelector('dialog[open]') !== null"))
        page.click(places[0])
        assert until(lambda: page.evaluate("document.querySelector('#tapis img').naturalWidth"))
        assert not read(places[0], "src").startswith("images/")
