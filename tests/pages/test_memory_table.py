"""How Memory's table looks and what surrounds it: size, players, challenges, settings, menu."""

from playwright.sync_api import expect

from tapis.memory.decks.link import write_fragment
from tests.pages.memory_player import expect_outcome, pairs, saved_game, states, turn
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    TALL_PHONE,
    assert_accessible,
    assert_fits,
    open_settings,
    press,
    reload,
    ring,
    stored,
    wait_for_state,
)
from tests.rules.test_lesson import deck_of

PLACES = """() => [...document.querySelectorAll("#tapis img")].map((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  return [x, y, width, height];
})"""


def finish(page, *first):
    turn(page, *first, *(card for pair in pairs(page) for card in pair))
    ring(page)


def assert_covered(page):
    for screen in (PHONE, TALL_PHONE):
        page.set_viewport_size(screen)
        page.evaluate("new Promise(requestAnimationFrame)")
        places = page.evaluate(PLACES)
        area = sum(width * height for _, _, width, height in places)
        assert area / (screen["width"] * screen["height"]) >= 0.45, (len(places), screen)


def test_the_cards_cover_an_upright_phone_at_every_size(visit):
    page = visit("memory.html", viewport=TALL_PHONE)
    for size in (2, 3, 6, 8, 10, 12, 15, 18, 24, 32):
        open_settings(page)
        page.check(f'[name=pairs][value="{size}"]')
        press(page, "start")
        expect(page.locator("#tapis img")).to_have_count(2 * size)
        assert_covered(page)
    words = write_fragment(deck_of([(f"boulangerie {n}", f"bakery {n}") for n in range(8)]))
    for link in ("child=1", "pairs=12&players=2", f"pairs=8{words}"):
        assert_covered(visit(f"memory.html?{link}"))


def test_the_table_shown_before_python_is_the_one_that_it_lays(visit):
    note = f"addEventListener('DOMContentLoaded', () => (window.early = ({PLACES})()))"
    page = visit("memory.html", viewport=TALL_PHONE, before=note)
    for early, later in zip(page.evaluate("early"), page.evaluate(PLACES), strict=True):
        assert max(abs(a - b) for a, b in zip(early, later, strict=True)) < 3


def test_players_have_a_name_a_colour_and_a_pile(visit):
    page = visit("memory.html?players=2&pairs=3", viewport=PHONE, before=HELD_TIMERS)
    open_settings(page, "options")
    page.fill("[name=name1]", "<b>Zoé</b>")
    press(page, "close")
    reload(page)
    one, two, three = pairs(page)
    turn(page, *one, two[0], three[0])
    expect(page.locator("main")).to_have_attribute("data-player", "2")
    expect(page.locator("#said")).to_contain_text("À <b>Zoé</b> de jouer.")
    assert_accessible(page)
    turn(page, *two, *three)
    ring(page)
    piles = "seats => seats.map(seat => [...seat.children].map(card => card.getAttribute('src')))"
    assert page.eval_on_selector_all(".pile", piles) == [
        ["images/carte1.png"],
        ["images/carte2.png", "images/carte3.png"],
    ]
    expect(page.locator("#champions span")).to_have_attribute("data-player", "2")
    expect(page.locator("#ending h2")).to_have_text("<b>Zoé</b> gagne !")


def test_each_door_of_the_menu_opens(visit):
    page = visit("index.html", state=None, before=HELD_TIMERS)
    signs = {
        "À deux": "#seats > :nth-child(2)",
        "Pour les petits": "#seats[data-count='1']",
        "Vos cartes": "#decks[open]",
        "Casino": "main[data-rules=casino]",
        "Entraînement": "html[data-state=ready]",
        "Atelier Python": "html[data-state=ready]",
    }
    for door, sign in signs.items():
        page.get_by_role("link", name=door).click()
        wait_for_state(page)
        expect(page.locator(sign)).to_be_visible()
        page.go_back()


def test_the_credits_lead_to_the_source_and_back(visit, site):
    page = visit("index.html?lang=en", state=None)
    page.get_by_role("link", name="Credits").click()
    expect(page).to_have_title("Credits · Tapis Vert")
    assert_accessible(page)
    links = page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))")
    ours = {link for link in links if not link.startswith("https:")}
    assert {"examples/memory.py", "py/tapis/memory/rules.py", "index.html"} <= ours <= site.keys()


def test_a_challenge_is_compared_pair_by_pair(visitor):
    page = visitor.open("memory.html?pairs=3", before=HELD_TIMERS)
    one, two, three = pairs(page)
    finish(page, two[0], three[0], two[0], three[1])
    press(page, "challenge")
    link = page.input_value("#share input").removeprefix(visitor.url)
    expect(page.locator("#share")).to_contain_text("ne marche que sur cet ordinateur")
    visitor.leave()

    page = visitor.open(link, before=HELD_TIMERS, viewport=PHONE)
    expect(page.locator("#to-beat dd")).to_have_text("5")
    finish(page, one[0], two[0], *one)
    expect(page.locator("#duel h3")).to_have_text("Défi gagné : 4 coups contre 5 !")
    expect(page.locator("#duel b")).to_have_text(["3–2", "3–4", "2–4"])
    assert_accessible(page)

    page = visitor.open(link[:-3])
    expect(page.locator("#notices")).to_contain_text("Ce défi est abîmé")
    assert (pairs(page), page.is_visible("#to-beat")) == ([one, two, three], False)


def test_what_the_settings_show_is_what_is_used(visit):
    page = visit("memory.html", before=HELD_TIMERS)
    open_settings(page)
    page.check("[name=theme][value=animals]")
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert_fits(page, "[data-action=start]")
    press(page, "close")
    expect(page.locator("#notices")).to_contain_text("Rien n’a changé")
    assert_fits(page, "#notices, .actions button")

    open_settings(page)
    expect(page.locator("[name=theme][value=classic]")).to_be_checked()
    page.check("[name=pairs][value='3']")
    press(page, "share")
    expect(page.locator("#share")).to_be_visible()
    link = page.input_value("#share input")
    press(page, "close")
    press(page, "start")
    expect(page.locator("#tapis img")).to_have_count(6)
    assert link.endswith(f"?deal={saved_game(page)['seed']}&pairs=3")

    finish(page)
    expect_outcome(page)
    records = stored(page, "memory.records")
    open_settings(page, "records")
    page.dblclick("[data-action=reset]")
    assert (stored(page, "memory.records"), states(page)) == (None, [-1] * 6)
    assert_accessible(page)
    page.press("[data-action=reset-undo]", "Enter")
    assert stored(page, "memory.records") == records
