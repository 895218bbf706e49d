"""How Memory's table looks and what surrounds it: size, players, challenges, settings, menu."""

from playwright.sync_api import expect

from tapis.decks.link import write_fragment
from tapis.memory.themes import THEMES
from tests.lessons.support import deck_of
from tests.pages.memory_player import expect_outcome, pairs, saved_game, states, turn
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    SMALL_PHONE,
    TALL_PHONE,
    assert_accessible,
    assert_fits,
    open_settings,
    press,
    ring,
    shared_link,
    wait_for_state,
)

PLACES = """() => [...document.querySelectorAll("#tapis img")].map((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  return [x, y, width, height];
})"""
IN_VIEW = """() => [...document.querySelectorAll("a, button, summary, #tapis:not([data-over]) img")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => each.dataset.action ?? each.dataset.icon ?? "card")"""
TALLY = """() => {
  const score = document.getElementById("duel-score").firstChild;
  const digits = [0, 2].map((n) => {
    const range = new Range();
    range.setStart(score, n), range.setEnd(score, n + 1);
    return [range, score.data[n]];
  });
  return [...digits, ...[...document.querySelectorAll(".tally img")].map((face) => [face, face.id])]
    .sort(([a], [b]) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
    .map(([, name]) => name);
}"""
VOICE = """window.spoken = [];
  speechSynthesis.getVoices = () => [{ lang: "fr-FR", localService: true, default: true }];
  speechSynthesis.speak = (words) => spoken.push(words.text);"""


def assert_all_in_panel(page):
    assert page.evaluate("ending.scrollHeight - ending.clientHeight") == 0
    expect(page.locator("#ending .primary")).to_have_count(1)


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
    names = '{"version":1,"names":["","<b>Zoé</b>","",""]}'  # As the last release stored them.
    before = f"{HELD_TIMERS} localStorage['tapis-vert.memory.players'] = '{names}';"
    page = visit("memory.html?players=2&pairs=3", viewport=PHONE, before=before)
    one, two, three = pairs(page)
    turn(page, *one, two[0], three[0])
    expect(page.locator("main")).to_have_attribute("data-player", "2")
    expect(page.locator("#said")).to_contain_text("À <b>Zoé</b> de jouer.")
    assert_accessible(page)
    turn(page, two[1], two[0], *three)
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
        "À deux": "#seat-picker[open]",
        "Pour les petits": "#seats[data-count='1']",
        "Mes cartes": "#decks[open]",
        "Donne du jour": "#counters",
        "Qui joue": "#players",
        "Enseignants": "html[data-state=ready]",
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


def send(page, visitor):
    press(page, "challenge")
    expect(page.locator("#share")).to_contain_text("works only on this computer")
    link = shared_link(page).removeprefix(visitor.url)
    visitor.leave()
    return link


def test_a_duel_goes_there_and_back(visitor):
    page = visitor.open("players.html?lang=en")
    page.fill("#player-name", "<i>Zoé")
    press(page, "player-add")
    page = visitor.open("memory.html?pairs=3", before=HELD_TIMERS)
    one, two, three = pairs(page)
    finish(page, two[0], three[0], two[0], three[1])
    link = send(page, visitor)

    page = visitor.open(link, before=HELD_TIMERS, viewport=SMALL_PHONE)
    expect(page.locator("#said")).to_have_text("<i>Zoé challenges you: 5 moves to beat.")
    expect(page.locator("#to-beat img")).to_have_attribute("src", "images/animals/2.png")
    finish(page, one[0], two[0], *one)
    expect(page.locator("#message")).to_have_text("You win! 4 moves to 5. You lead 1 to 0.")
    assert_all_in_panel(page)
    page.click("#ending summary")
    expect(page.locator("#duel-pairs b")).to_have_text(["3–2", "3–4", "2–4"])
    assert_accessible(page)

    page = visitor.open(send(page, visitor))
    expect_outcome(page, "loss")
    expect(page.locator("#ending h2")).to_have_text("Your rival wins!")
    page.select_option("#language-menu select", "ar")
    page.wait_for_selector("html[dir=rtl]")
    assert page.evaluate(TALLY) == ["duel-theirs", "1", "0", "duel-mine"]
    page.select_option("#language-menu select", "en")
    press(page, "next-deal")
    expect(page.locator("#said")).to_have_text("Play this deal, then send it.")

    page = visitor.open(link.partition("&duel")[0][:-3])
    expect(page.locator("#notices")).to_contain_text("This challenge is damaged")
    assert (pairs(page), page.is_visible("#to-beat")) == ([one, two, three], False)


def test_a_childs_game_has_nothing_to_read(visit):
    early = f"addEventListener('DOMContentLoaded', () => (window.early = ({IN_VIEW})()))"
    page = visit("memory.html?child=1", before=HELD_TIMERS + VOICE + early, viewport=SMALL_PHONE)
    assert page.evaluate("early") == ["home", "settings"]
    assert page.evaluate(IN_VIEW) == ["home", "settings", *["card"] * 8]
    finish(page)
    names = [THEMES["animals"][n - 1].name.fr for n in sorted(set(saved_game(page)["cards"]))]
    page.wait_for_function("spoken.length === 4")
    assert page.evaluate("spoken") == names
    assert page.evaluate(IN_VIEW) == ["home", "settings", "again", "next-level"]
    page.click("[data-action=again]", force=True)
    assert states(page) == [-1] * 8
    ring(page)
    assert_all_in_panel(page)
    assert_accessible(page)
    press(page, "next-level")
    expect(page.locator("#tapis img")).to_have_count(12)
    open_settings(page)
    sizes = page.locator(".sizes label:visible")
    expect(sizes.locator("input").nth(2)).to_have_value("4")
    assert len({round(each.bounding_box()["width"]) for each in sizes.all()}) == 1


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
    link = shared_link(page)
    press(page, "close")
    press(page, "start")
    expect(page.locator("#tapis img")).to_have_count(6)
    assert link.endswith(f"?deal={saved_game(page)['seed']}&pairs=3")

    turn(page, 0)
    open_settings(page)
    press(page, "share")
    expect(page.locator("#share input")).to_have_value(link)
    press(page, "close")
    press(page, "start")
    assert link.endswith(f"?deal={saved_game(page)['seed']}&pairs=3")

    page.set_viewport_size(SMALL_PHONE)
    turn(page, *(card for pair in sorted(pairs(page)) for card in pair))
    ring(page)
    assert_all_in_panel(page)
    open_settings(page)
    expect(page.locator(".sizes i:visible")).to_have_text(["★★★"])
