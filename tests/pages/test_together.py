"""A family on one device: choosing faces, then both games."""

import json

from playwright.sync_api import expect

from tests.pages.blackjack_support import HELD_BANK, QUICK_BANK, ending, focused, play
from tests.pages.memory_player import expect_outcome, pairs, turn
from tests.pages.support import (
    DOUBLE_TAPS,
    PHONE,
    SCREENS,
    SMALL_PHONE,
    assert_accessible,
    assert_fits,
    open_settings,
    press,
    reload,
    wait_for_state,
)

CONTROLS = """() => [...document.querySelectorAll("a, button, select")]
  .filter((each) => each.checkVisibility()).map((each) => each.dataset.action ?? each.localName)"""


def with_players(*names):
    players = [
        {"id": f"p{n}", "name": name, "animal": n % 32 + 1, "is_first": not n}
        for n, name in enumerate(names)
    ]
    roster = json.dumps({"version": 1, "players": players, "current": "p0"})
    return f"localStorage['tapis-vert.players'] ??= {json.dumps(roster)};"


def seats(page, name):
    read = "(seats, name) => seats.map((seat) => seat.getAttribute(name))"
    return page.eval_on_selector_all("[data-seat]", read, name)


def test_faces_chosen_once_sit_at_both_games(visit):
    before = with_players("Papa", "<b>Léa", "Tom") + QUICK_BANK
    page = visit("index.html", state=None, before=before, viewport=PHONE, has_touch=True)
    page.get_by_role("link", name="À deux").tap()
    wait_for_state(page)
    expect(page.locator("[data-action=seats-start]")).to_have_attribute("aria-disabled", "true")
    page.evaluate(DOUBLE_TAPS)
    for name in ("Tom", "Tom", "<b>Léa", "Joueur 2", "Joueur 3", "Papa"):
        page.locator(".faces").get_by_role("button", name=name).tap()
    expect(page.locator("#seat-hint")).to_contain_text("quatre places")
    page.evaluate("tapGap = 1000")
    page.press("[data-face=guest-3]", "Space")
    assert_accessible(page)
    for screen in (*SCREENS, PHONE):
        page.set_viewport_size(screen)
        assert_fits(page, "[data-action=seats-start]")
    page.check("[name=game][value=blackjack]")
    press(page, "seats-start")
    page.wait_for_url("**/blackjack.html?players=3")
    wait_for_state(page)
    expect(page.locator("[data-seat] .name")).to_have_text(["Tom", "<b>Léa", "Joueur 2"])

    press(page, "seats")
    page.check("[name=game][value=memory]")
    press(page, "seats-start")
    page.wait_for_url("**/memory.html?players=2")
    wait_for_state(page)
    expect(page.locator("#seats dt")).to_have_text(["Tom", "<b>Léa", "Joueur 2"])
    expect(page.locator("#seats .portrait").first).to_have_attribute("src", "images/animals/3.png")
    turn(page, *(card for pair in pairs(page) for card in pair))
    expect_outcome(page)
    won = page.evaluate("localStorage['tapis-vert.player.p2.memory.collection']")
    assert len(json.loads(won)["album"]) == 10


def test_a_class_of_200_is_searched(visit):
    names = [f"Élève {n}" for n in range(200, 0, -1)]
    page = visit("memory.html", before=with_players(*names), viewport=SMALL_PHONE)
    open_settings(page)
    page.check("[name=rivals][value='2']")
    press(page, "start")
    faces = page.locator("#seat-players button:visible")
    expect(faces.nth(2)).to_have_text("Élève 2")
    assert_fits(page, "#seat-search, #seat-guests, [data-action=seats-start]")
    faces.first.click()
    page.fill("#seat-search", "eleve 137")
    expect(faces).to_have_text(["Élève 200", "Élève 137"])
    faces.last.click()
    press(page, "seats-start")
    expect(page.locator("#seats dt")).to_have_text(["Élève 200", "Élève 137"])


def test_four_hands_in_turn_with_double_taps_and_a_reload(visit):
    link = "blackjack.html?players=4&cards=10,9,1,2,8,11,12,13,14,27,40,15,28,41,3,4,23,24"
    page = visit(link, before=HELD_BANK, viewport=PHONE, has_touch=True)
    assert seats(page, "data-total") == ["10", "9", "1", "2"]
    press(page, "hit")
    page.dblclick("[data-action=stand]")
    expect(page.locator("main")).to_have_attribute("data-turn", "2")
    play(page, "hit hit")
    reload(page)
    for _ in range(8):
        page.keyboard.press("c")
    assert_fits(page, "main img, main button, [data-seat] *, #said")
    heights = [
        page.locator(f"[data-seat='{n}'] img").first.bounding_box()["height"] for n in (1, 4)
    ]
    assert min(heights) >= 48
    page.evaluate(DOUBLE_TAPS)
    for _ in range(2):
        page.tap("[data-action=stand]")
    expect(page.locator("main")).to_have_attribute("data-turn", "4")
    assert page.locator("[data-seat='4'] img").bounding_box()["height"] > 2 * min(heights)
    page.keyboard.press("r")
    assert seats(page, "data-outcome") == [None] * 4
    page.evaluate("nextBankCard(); nextBankCard()")
    assert seats(page, "data-total") == ["20", "29", "17", "2"]
    assert (seats(page, "data-outcome"), focused(page)) == (["win", "loss", "win", "win"], "replay")
    assert_accessible(page)


def test_a_key_pressed_twice_plays_one_seat(visit):
    page = visit("blackjack.html?players=4")
    for turn_after, key in (("2", "r"), ("3", "Enter")):
        page.focus("[data-action=stand]")
        for gap in (1000, 150):
            page.evaluate("gap => (tapGap = gap)", gap)
            page.keyboard.press(key)
        assert page.get_attribute("main", "data-turn") == turn_after


def test_a_match_to_its_ending_and_back_to_the_usual_table(visit):
    page = visit("blackjack.html?players=4&coach=1&hood=1", before=QUICK_BANK)
    expect(page.locator("#hood-source")).to_contain_text("def _apply")
    press(page, "hood-close")
    stars = [0] * 4
    while True:
        while turn := page.get_attribute("main", "data-turn"):
            is_low = int(seats(page, "data-total")[int(turn) - 1]) < 11 + int(turn)
            page.keyboard.press("c" if is_low else "r")
        ending(page)
        stars = [n + (o == "win") for n, o in zip(stars, seats(page, "data-outcome"), strict=True)]
        won = [row.locator("[data-won]").count() for row in page.locator(".stars").all()]
        assert (won, page.is_visible("#match-ending")) == (stars, 5 in stars)
        if 5 in stars:
            break
        page.keyboard.press("n")
    expect(page.locator("#champions span")).to_have_count(stars.count(5))
    assert_accessible(page)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert_fits(page, "[data-seat] *, #bank img, main button, #match-ending, #said")
    press(page, "leave")
    expect(page.locator("[data-seat]")).to_have_id("player")
    expect(page.locator("#coach")).to_be_visible()


def test_a_first_screen_has_few_controls_and_one_for_the_language(visit):
    rail = ["a", "select", "sound", "hood", "help", "settings"]
    for viewport in (PHONE, SCREENS[2]):
        assert visit("memory.html", viewport=viewport).evaluate(CONTROLS) == [*rail, "again"]
    page = visit("blackjack.html")
    assert page.evaluate(CONTROLS) == [*rail, "doors", "coach", "hit", "stand"]
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "blackjack" in key] == []
    menu = visit("index.html", state=None)
    assert {"language", "select"} & {*menu.evaluate(CONTROLS)} == set()
