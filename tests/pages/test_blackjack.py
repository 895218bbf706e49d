"""Classic and casino Blackjack, played in the page."""

import json

import pytest
from playwright.sync_api import expect

from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.rules import Rules
from tests.blackjack.tables import table_version_1
from tests.pages.blackjack_support import (
    HELD_BANK,
    QUICK_BANK,
    cards,
    ending,
    finish_round,
    focused,
    legal,
    play,
    saved_table,
)
from tests.pages.support import (
    PHONE,
    SCREENS,
    SMALL_PHONE,
    assert_accessible,
    assert_fits,
    open_settings,
    press,
    reload,
    shared_link,
    stored,
    switch_language,
    wait_for_state,
)


def test_a_first_visit_is_the_classic_game_and_nothing_else(visit):
    page = visit("blackjack.html", before=QUICK_BANK, timezone_id="Pacific/Kiritimati")
    assert (len(cards(page, "player")), len(cards(page, "bank"))) == (1, 1)
    assert legal(page) == ["hit", "stand"]
    modules = page.evaluate(
        "async () => (await tapis.pyodide).runPython('import sys; str([*sys.modules])')"
    )
    assert "blackjack.classic" in modules
    assert not any(word in modules for word in ("odds", "coach", "review"))
    assert_accessible(page)

    outcomes = []
    for _ in range(3):
        outcomes.append(finish_round(page))
        page.dblclick("[data-action=again]")
        assert len(cards(page, "player")) == 1
    for outcome in ("win", "tie", "loss"):
        expect(page.locator(f"#tally-{outcome}")).to_have_text(str(outcomes.count(outcome)))
    page.clock.set_fixed_time("2026-12-24T12:00:00Z")  # There, it is already the next day.
    press(page, "doors")
    assert page.get_attribute("#to-shoe[href]", "href").endswith("?shoe=2026-12-25&rules=classic")
    expect(page.locator("#door-training")).to_have_attribute("href", "training.html?rules=classic")
    assert_accessible(page)
    page.click("#door-tables >> text=Las Vegas")
    expect(page.locator("[data-action=deal]")).to_be_focused()


def test_the_table_is_there_before_python(visit):
    page = visit("blackjack.html", state=None, java_script_enabled=False, viewport=PHONE)
    for seat in ("player", "bank"):
        expect(page.locator(f'#{seat} img[src="images/fondcarte.png"]')).to_be_in_viewport(ratio=1)


def test_a_links_round_by_keyboard_then_by_touch(visit):
    address = "blackjack.html?cards=10,22,6,3,2,13&decks=2"
    page = visit(address, before=HELD_BANK, viewport=PHONE, has_touch=True)
    expect(page.locator("#notices")).to_contain_text("decks=2")
    expect(page.locator("#message")).to_contain_text("10 de trèfle. Pour la banque : 9 de carreau")
    page.dblclick("[data-action=hit]")
    reload(page)
    assert cards(page, "player") == [10, 6]
    expect(page.locator("#player")).to_have_attribute("data-total", "16")

    page.focus("[data-action=stand]")
    page.keyboard.press("Enter")
    page.keyboard.press("c")
    page.click("[data-action=hit]", force=True)
    page.evaluate("nextBankCard()")
    assert (cards(page, "player"), cards(page, "bank"), legal(page)) == ([10, 6], [22, 3], [])
    assert page.get_attribute("#bank", "data-total") == "12"
    assert page.get_attribute("#message", "data-outcome") is None
    page.evaluate("nextBankCard(); nextBankCard()")
    assert (ending(page), focused(page)) == (("win", None), "replay")
    expect(page.locator("#said")).to_have_text("Gagné ! 16 contre 24 : la banque saute.")
    switch_language(page)
    expect(page.locator("#bank img").last).to_have_attribute("alt", "king of clubs")
    page.keyboard.press("n")
    assert (cards(page, "player"), cards(page, "bank")) == ([10], [22])
    assert stored(page, "blackjack.table.classic") is None

    page.goto(page.url.replace("6,3,2,13", "11,12"))  # A second tap keeps a busting card's result.
    wait_for_state(page)
    page.keyboard.press("h")
    box = page.locator("[data-action=hit]").bounding_box()
    for gap, over in [(1000, 1), (400, 1), (1600, 0)]:
        page.evaluate(f"tapGap = {gap}")
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 20)
        expect(page.locator("main[data-phase=over]")).to_have_count(over)
    play(page, "hit hit again")
    expect(page.locator("#tally")).to_be_visible()
    assert "cards" not in page.url


def test_four_split_hands_fit_every_screen_with_the_coach_on(visit):
    script = saved_table("vegas", [8, 6, 21, 12, 34, 47, 3, 13, 2, 4, 25, 1, 10, 9], stack=12_000)
    page = visit("blackjack.html?rules=vegas&coach=1", before=QUICK_BANK + script, has_touch=True)
    play(page, "bet-500 deal")
    assert cards(page, "bank") == [6, "fondcarte"]
    assert "12.png" not in page.content()

    def check():
        for screen, colours in [*((screen, "none") for screen in SCREENS), (PHONE, "active")]:
            page.set_viewport_size(screen)
            page.emulate_media(forced_colors=colours)
            assert_fits(page, "main img, main button, #coach, #said, .tag *")

    def places():
        return [page.locator(part).bounding_box() for part in (".stage", "#coach", "#controls")]

    check()
    before = places()
    page.tap("[data-action=split]")
    play(page, "split split double hit")
    page.wait_for_selector("[data-ev]")
    assert (legal(page), page.get_attribute("#player", "data-total")) == (["hit", "stand"], "14")
    check()
    assert places() == before
    play(page, "hit stand stand")
    assert ending(page) == ("win", "3")
    expect(page.locator("#said")).to_contain_text("La banque saute")
    expect(page.locator("#player .stake:visible")).to_have_text(["+1 000", "−500", "+500", "+500"])
    expect(page.locator("#chips")).to_have_text("13 500")
    check()
    assert places() == before
    page.emulate_media(forced_colors="none")
    assert_accessible(page)


def test_chips_insurance_the_shoe_and_the_count(visit):
    # A blackjack at 6:5; an insured 19 against a blackjack; a surrender; a loss.
    top = [1, 9, 13, 5, 10, 14, 22, 26, 11, 23, 6, 7, 12, 24, 20, 25]
    name = "vegas,decks=1,pays=6:5"
    script = QUICK_BANK + saved_table(name, top, stack=100, decks=1, start=1)
    page = visit("blackjack.html?rules=vegas&decks=1&pays=6:5", before=script)
    chips = page.locator("#chips")
    assert legal(page) == ["bet-5", "bet-10", "bet-50", "bet-100", "deal"]
    assert_accessible(page)
    play(page, "bet-100 bet-clear bet-5")
    page.keyboard.press("5")
    for _ in range(2):
        page.dblclick("[data-action=bet-10]")
    expect(page.locator("#bet-amount")).to_have_text("50")
    for screen in (SMALL_PHONE, *SCREENS):
        page.set_viewport_size(screen)
        assert_fits(page, "#bets > *")
    page.dblclick("[data-action=deal]")
    assert ending(page) == ("win", "1.2")
    expect(chips).to_have_text("160")

    page.keyboard.press("3")
    page.keyboard.press("n")
    assert (legal(page), focused(page)) == (["insure", "decline"], "decline")
    expect(chips).to_have_text("60")
    page.keyboard.press("o")
    assert ending(page) == ("tie", "0")
    expect(chips).to_have_text("160")

    play(page, "again")
    assert legal(page) == ["hit", "stand", "surrender"]  # No chips to double with.
    play(page, "surrender")
    assert ending(page) == ("loss", "-0.5")
    press(page, "share")
    assert shared_link(page).endswith("?rules=vegas&decks=1&pays=6:5&cards=11,23,6,7")
    assert_accessible(page)
    press(page, "close")

    play(page, "again stand")
    assert ending(page) == ("loss", "-1")
    expect(chips).to_have_text("10")
    expect(page.locator("#shoe")).to_have_text("À mélanger31")
    open_settings(page, "options")
    page.check("[name=hi_lo]")
    press(page, "close")
    expect(page.locator("#count dd")).to_have_text("−10")  # The last round can be checked.
    expect(page.locator("#count dt")).to_have_text("Hi-Lo (puis 0)")


def test_a_shuffle_a_fresh_stack_and_rules_that_the_help_and_the_chart_follow(visit):
    script = QUICK_BANK + saved_table("france,decks=1", [10, 11, 7, 12], 10, decks=1, start=15)
    page = visit("blackjack.html?rules=france&decks=1", before=script)
    play(page, "deal stand")
    assert ending(page) == ("loss", "-1")
    expect(page.locator("[data-action=again]")).to_have_text("Reprendre 1 000 jetons")
    play(page, "again")
    expect(page.locator("#chips")).to_have_text("1 000")
    play(page, "deal")
    expect(page.locator("main")).to_have_attribute("data-shuffled", "")
    table = stored(page, "blackjack.table.france,decks=1")
    assert (table["stack"], table["start"]) == (1000, 0)

    press(page, "settings")
    expect(page.locator("[name=rules]:checked")).to_have_value("custom")
    expect(page.locator("#house-edge")).to_have_text("Avantage du joueur : 0,07 %")
    for change in ("[name=decks][value='8']", "[name=h17]", "[value='6:5']"):
        page.check(change)
    page.check("[name=double][value='10']")
    edge = chart_for(Rules(8, h17=True, pays="6:5", double="10")).edge
    expect(page.locator("#house-edge")).to_have_attribute("data-edge", str(edge))
    assert_accessible(page)
    press(page, "start")
    expect(page.locator("#shoe dd")).to_have_text("416")
    expect(page.locator("#motto")).to_have_text(
        "Le blackjack paie 6:5 · La banque tire à 17 souple"
    )
    assert page.url.endswith("?rules=france&decks=8&h17=1&pays=6:5&double=10")

    switch_language(page)
    press(page, "help")
    expect(page.locator("#help")).to_be_visible()
    told = page.inner_text("#help")
    assert [words for words in ("6 to 5", "soft 17", "hard 10 or 11") if words not in told] == []
    assert [w for w in ("3 to 2", "stands on", "urrender", "hole card, and") if w in told] == []
    assert_accessible(page)

    play(page, "close settings")
    page.check("[value=france]")
    press(page, "strategy")
    expect(page.locator("#strategy .legend").first).to_contain_text("split")
    expect(page.locator("#strategy .surrender")).to_be_hidden()
    play(page, "close settings")
    page.check("[value=custom]")
    expect(page.locator("#house-edge")).to_have_attribute("data-edge", str(edge))
    page.check("[value=vegas]")
    page.check("[name=rsa]")
    expect(page.locator("[name=rules]:checked")).to_have_value("custom")
    press(page, "strategy")
    expect(page.locator("#strategy .surrender")).to_be_visible()
    assert float(page.get_attribute("#strategy", "data-edge")) == pytest.approx(-0.002614013512)
    assert "?rules=vegas&rsa=1" in page.url

    play(page, "close doors")  # The first table's round has waited, and follows other tabs.
    page.click("#door-tables >> text=1 deck")
    assert page.url.split("?")[1].startswith("rules=france&decks=1")
    other = visit("credits.html", state=None)
    key, save = "tapis-vert.blackjack.table.france,decks=1", table_version_1([], 70, decks=1)
    other.evaluate("([key, save]) => (localStorage[key] = save)", [key, save])
    expect(page.locator("#chips")).to_have_text("70")


def test_damaged_saves_and_blocked_storage_leave_a_game_to_play(visit):
    damaged = json.dumps({"version": 1, "cards": [1] * 52})
    script = f"localStorage['tapis-vert.blackjack.table.classic'] = '{damaged}';"
    blocked = "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') };"
    page = visit("blackjack.html", before=QUICK_BANK + script + blocked)
    expect(page.locator("#notices")).to_contain_text("abîmée")
    expect(page.locator("#notices")).to_contain_text("rien ne sera conservé")
    expect(page.locator(f"#tally-{finish_round(page)}")).to_have_text("1")
    play(page, "again")
    assert legal(page) == ["hit", "stand"]


def test_chips_move_sounds_play_and_an_erasing_can_be_undone(visit):
    notes = """for (const kind of ["createOscillator", "createBufferSource"]) {
      const make = AudioContext.prototype[kind];
      window[kind] = 0;
      AudioContext.prototype[kind] = function () { window[kind]++; return make.call(this) };
    }"""
    script = QUICK_BANK + notes + saved_table("vegas", [13, 1, 12, 7], stack=500)
    page = visit(
        "blackjack.html?rules=vegas&lang=en", before=script, reduced_motion="no-preference"
    )
    sound = page.locator("[data-action=sound]")
    sound.click()
    expect(sound).to_have_attribute("aria-pressed", "true")
    play(page, "bet-100 deal insure")
    expect(page.locator("#player .kept:visible")).to_have_count(1)
    page.wait_for_function("document.querySelector('#player img').currentSrc.endsWith('en/13.png')")
    play(page, "stand")
    assert ending(page) == ("win", "0.5")
    expect(page.locator("#player .moving:visible")).to_have_css("animation-name", "from-bank")
    expect(page.locator("#bank .insurance .moving")).to_have_css("animation-name", "to-bank")
    page.wait_for_function("createOscillator === 4 && createBufferSource >= 14")

    open_settings(page, "records")
    press(page, "reset")
    expect(page.locator("#chips")).to_have_text("1,000")
    assert stored(page, "blackjack.journal.vegas") is None
    expect(sound).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Enter")
    expect(page.locator("#chips")).to_have_text("550")
