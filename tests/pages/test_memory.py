import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.pages.libraries_support import run_python
from tests.pages.memory_player import (
    card,
    expect_outcome,
    pairs,
    play_from_memory,
    saved_game,
    states,
    turn,
)
from tests.pages.support import (
    HELD_TIMERS,
    PHONE,
    SCREENS,
    assert_accessible,
    assert_fits,
    open_settings,
    press,
    reload,
    ring,
    shared_link,
    stored,
)
from tests.reference.memory_deals import DEALS

CONTROLS = "#tapis img, .actions button, .rail > *, .plates > div, #said"
DEAL = """
import json
from tapis.links import Link
from tapis.memory import game, request, settings
asked = request.read_request(Link("%s"))
json.dumps(game.deal(asked.deal, asked.settings or settings.Settings()).rules.motifs_cartes)
"""


def test_a_whole_game_by_touch(visit):
    phone = {"viewport": PHONE, "has_touch": True, "reduced_motion": "no-preference"}
    page = visit("memory.html", before=HELD_TIMERS, **phone)
    assert (
        page.eval_on_selector_all("#tapis tr", "rows => rows.map(r => r.cells.length)") == [4] * 5
    )
    hidden = page.eval_on_selector_all("#tapis td", "cells => cells.map(c => c.outerHTML)")
    assert len({re.sub(r'alt="Ligne \d, colonne \d|tabindex="-?\d"', "", c) for c in hidden}) == 1
    assert_accessible(page)
    before = page.locator("#tapis").bounding_box()

    moves = play_from_memory(page, lambda number: card(page, number).tap(force=True))
    ring(page)
    expect_outcome(page)
    assert states(page) == [-1] * 20
    assert page.locator("#tapis").bounding_box() == before
    expect(page.locator("#fan img")).to_have_count(10)
    expect(page.locator("#ending-moves")).to_have_text(f"{moves} coups")
    expect(page.locator("#ending dl")).to_be_hidden()
    page.click("#ending summary")
    assert page.get_attribute("#tapis", "data-moves") == str(moves)
    assert page.locator("#ending dd").all_text_contents() == [
        *[str(moves)] * 2,
        "15,62",
        "0",
        str(moves),
    ]
    page.emulate_media(reduced_motion="reduce")
    assert_accessible(page)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        assert_fits(page, f"{CONTROLS}, #ending")

    reload(page)
    expect_outcome(page)
    assert len(stored(page, "memory.records")["recent"]) == 1
    page.get_by_role("button", name="Rejouer").click()
    assert states(page) == [0] * 20
    assert page.locator("#counters dd:visible").all_inner_texts() == ["0", "0/10", "0:00"]
    assert page.get_attribute("#message", "data-outcome") is None


def test_a_whole_game_by_keyboard_at_200_percent_in_forced_colours(visit):
    zoomed = {"viewport": SCREENS[-1], "forced_colors": "active"}
    page = visit("memory.html?lang=en&pairs=6", before=HELD_TIMERS, **zoomed)
    focused = "[...document.querySelectorAll('#tapis img')].indexOf(document.activeElement)"
    stops = []
    for _ in range(8):
        page.keyboard.press("Tab")
        stops.append(page.evaluate(focused))
    assert stops == [-1] * 6 + [0, -1]
    page.keyboard.press("Shift+Tab")

    def turn_by_keys(number):
        row, column = divmod(number, 4)
        for key in ["Control+Home", *["ArrowDown"] * row, "End", *["ArrowLeft"] * (3 - column)]:
            page.keyboard.press(key)
        page.keyboard.press("Space" if number % 2 else "Enter")
        name = card(page, number).get_attribute("alt")
        assert re.fullmatch(rf"Row {row + 1}, column {column + 1}: (?!face down).+", name)
        assert name in page.text_content("#message")

    page.keyboard.press("End")
    rings = "[document.activeElement, document.activeElement.parentNode]"
    assert "solid" in page.evaluate(f"{rings}.map(e => getComputedStyle(e).outlineStyle)")
    play_from_memory(page, turn_by_keys)
    ring(page)
    expect_outcome(page)
    expect(page.locator("[data-action=next-level]")).to_be_focused()
    assert page.locator('#tapis [tabindex="0"]').count() == 0
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    page.keyboard.press("Enter")
    expect(page.locator("#tapis img[data-etat='0']")).to_have_count(16)
    assert page.evaluate(focused) >= 0


def test_clicks_pauses_and_restarts(visit):
    page = visit("memory.html", before=HELD_TIMERS)
    (a, a2), (b, _), (c, _) = pairs(page)[:3]
    turn(page, a, a)
    assert (sum(states(page)), page.get_attribute("#tapis", "data-moves")) == (1, "0")
    assert card(page, a).get_attribute("src") == "images/carte1.png"
    assert card(page, a).evaluate("image => image.complete")
    card(page, b).dblclick()
    assert sum(states(page)) == 2
    reload(page)
    assert sum(states(page)) == 2
    ring(page)
    assert states(page) == [0] * 20
    assert card(page, a).get_attribute("src") == "images/fondcarte.png"

    turn(page, a, a2, c, a)
    assert [states(page)[n] for n in (a, a2, c)] == [-1, -1, 1]
    assert page.get_attribute("#tapis", "data-moves") == "2"
    turn(page, b)
    press(page, "again")
    assert page.evaluate("held.size") == 0
    assert (states(page), page.get_attribute("#tapis", "data-moves")) == ([0] * 20, "0")
    press(page, "undo")
    assert page.get_attribute("#tapis", "data-moves") == "3"
    expect(page.locator("[data-action=undo]")).to_be_hidden()


def test_the_clock_stops_while_the_page_is_hidden(visit):
    page = visit("memory.html", before=HELD_TIMERS + "window.now = 0; performance.now = () => now;")
    turn(page, 0)
    page.evaluate("now += 5000")
    ring(page)
    assert page.text_content("#time") == "0:05"
    page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));""")
    assert page.evaluate("held.size") == 0


def test_a_notice_goes_at_the_first_press_after_its_reading_time(visit):
    page = visit("memory.html?lang=xx", before="window.now = 0; performance.now = () => now;")
    for now, notices in [(4000, 1), (6000, 0)]:
        page.evaluate(f"now = {now}")
        expect(page.locator("#notices p")).to_have_count(1)
        page.click("#counters")
        expect(page.locator("#notices p")).to_have_count(notices)


def test_an_early_tap_on_another_table_is_dropped(visit):
    tap = "addEventListener('DOMContentLoaded', () => document.querySelector('#tapis img').click())"
    assert states(visit("memory.html?deal=a", before=tap))[0] == 1
    page = visit("memory.html?pairs=3", before=tap)
    assert (states(page), page.locator("[data-pressed]").count()) == ([0] * 6, 0)


def test_each_card_has_its_own_handler_and_200_games_make_no_more(visit):
    page = visit("memory.html")
    handlers = """async (games) => {
      const seen = new Set();
      for (let game = 0; game < games; game++) {
        await (await tapis.pyodide).runPythonAsync(`
from tapis.memory.settings import Settings
from tapis.web import shell
await shell._sessions[0].start(Settings((10, 2, 6)[${game} % 3]))`);
        const own = new Set([...document.querySelectorAll("#tapis img")].map((c) => c.onclick));
        if (own.has(null) || own.size !== [20, 4, 12][game % 3]) return `shared in game ${game}`;
        own.forEach((handler) => seen.add(handler));
      }
      return seen.size;
    }"""
    assert page.evaluate(handlers, 200) == 20
    turn(page, 3)
    assert states(page) == [0, 0, 0, 1]


def test_shared_deals_are_the_same_in_pyodide(visit):
    page = visit("memory.html")
    assert {address: json.loads(run_python(page, DEAL % address)) for address in DEALS} == DEALS


def test_a_link_deals_the_same_game_for_someone_else(visitor):
    page = visitor.open("memory.html?pairs=7&theme=animals&players=3&computer=sly&lang=xx")
    expect(page.locator("#notices")).to_contain_text("lang=xx, computer=sly")
    open_settings(page)
    press(page, "share")
    link, game = shared_link(page), saved_game(page)
    assert_accessible(page)
    visitor.leave()

    page = visitor.open(link.removeprefix(visitor.url))
    assert saved_game(page) | {"tab": "", "link": ""} == game | {"tab": "", "link": ""}
    press(page, "again")
    page.wait_for_function("!location.search.includes('deal')")
    assert saved_game(page)["cards"] != game["cards"]
    open_settings(page)
    press(page, "daily")
    expect(page.locator("#tapis img")).to_have_count(20)
    today = page.evaluate("new Date().toLocaleDateString('sv')")
    assert parse_qs(urlsplit(page.url).query) == {"deal": [today]}


def test_players_take_turns_and_can_draw(visit):
    page = visit("memory.html?pairs=3&players=3")
    one, two, three = pairs(page)
    turn(page, *one, two[0], three[0])
    assert page.get_attribute("#tapis", "data-turn") == "2"
    expect(page.locator("#seats [aria-current] dt")).to_have_text("Joueur 2")
    turn(page, two[1], two[0], *three)
    expect_outcome(page, "loss")
    expect(page.locator("#said")).to_have_text("Le joueur 2 gagne avec 2 paires !")

    page = visit("memory.html?pairs=4&players=2")
    one, two, three, four = pairs(page)
    turn(page, *one, *two, three[0], four[0], three[1], three[0], *four)
    expect_outcome(page, "tie")
    assert_accessible(page)
    assert stored(page, "memory.records") is None


def test_the_computer_plays_its_turn_but_not_behind_a_dialog(visit):
    page = visit("memory.html?pairs=2&computer=hard", before=HELD_TIMERS)
    one, two = pairs(page)
    turn(page, one[0], two[0])
    assert page.get_attribute("#tapis", "data-turn") == "computer"
    before = states(page)
    press(page, "help")
    ring(page)
    assert states(page) == before
    press(page, "close")
    for _ in range(7):
        ring(page)
    expect_outcome(page, "loss")
    assert page.locator("#seats b").all_inner_texts() == ["0", "2"]


def test_settings_and_options_apply_and_are_kept(visit, host):
    notes = """{ const audio = AudioContext.prototype, make = audio.createOscillator;
      window.notes = 0;
      audio.createOscillator = function () { notes++; return make.call(this) };
      window.buzzes = 0;
      navigator.vibrate = () => ++buzzes }"""
    host.asked.clear()
    page = visit("memory.html", before=HELD_TIMERS + notes)
    assert not [
        path for path in host.asked if re.search("animals|memory.features|hood|editor", path)
    ]
    press(page, "help")
    assert_accessible(page)
    page.keyboard.press("Escape")
    open_settings(page)
    assert_accessible(page)
    for name, value in {"pairs": 24, "theme": "animals", "tab": "options", "pause": 0}.items():
        page.check(f'[name={name}][value="{value}"]')
    for name in ["preview", "keep_pairs", "hide_clock", "sounds"]:
        page.check(f"[name={name}]")
    assert_accessible(page)
    press(page, "start")
    expect(page.locator('#tapis [tabindex="0"]')).to_be_focused()
    expect(page.locator('#tapis img[data-etat="1"][src^="images/animals/"]')).to_have_count(48)
    ring(page)
    for screen, columns in zip(SCREENS, [6, 6, 8, 8], strict=True):
        page.set_viewport_size(screen)
        expect(page.locator("#tapis tr:first-child td")).to_have_count(columns)
        assert_fits(page, CONTROLS)

    pair, other = pairs(page)[:2]
    turn(page, *pair)
    page.wait_for_function("notes >= 2 && buzzes === 1")
    press(page, "sound")
    expect(page.locator("[data-action=sound]")).to_have_attribute("aria-pressed", "false")
    ring(page)
    assert sum(states(page)) == 2
    page.click("#counters")
    assert sum(states(page)) == -2
    turn(page, other[0])
    expect(card(page, pair[0])).to_have_css("opacity", "0.45")
    expect(page.locator("#clock")).to_be_hidden()

    game = saved_game(page)
    page.close()
    page = visit("memory.html")
    assert (saved_game(page)["turned"], saved_game(page)["helped"]) == (game["turned"], True)
    expect(page.locator("#clock")).to_be_hidden()


def test_two_tabs_keep_their_games_and_both_records(visit):
    tabs = [visit("memory.html?pairs=2"), visit("memory.html?pairs=3")]
    for page in tabs:
        turn(page, *pairs(page)[0])
    reload(tabs[0])
    for page in tabs:
        turn(page, *(number for pair in pairs(page)[1:] for number in pair))
        expect_outcome(page)
    page = tabs[0]
    open_settings(page, "records")
    assert page.locator("#best td:first-child").all_inner_texts() == ["2", "3"]
    expect(page.locator("#recent li")).to_have_count(2)
    assert_accessible(page)
    records = stored(page, "memory.records")
    expect(page.locator("#ending")).to_contain_text("Votre record")
    page.dblclick("[data-action=reset]")
    expect(page.locator("#no-results")).to_be_visible()
    assert (stored(page, "memory.records"), states(page)) == (None, [0] * 20)
    page.press("[data-action=reset-undo]", "Enter")
    expect(page.locator("#recent li")).to_have_count(2)
    assert stored(page, "memory.records") == records


def test_damaged_and_newer_saves_are_set_aside(visit):
    page = visit("memory.html?pairs=2", before=HELD_TIMERS)
    kept = {
        "tapis-vert.memory.games": '{"version":1,"ga',
        "tapis-vert.memory.records": '{"version":2}',
    }
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    reload(page)
    expect(page.locator("#notices")).to_contain_text("abîmée")
    play_from_memory(page, lambda number: turn(page, number))
    ring(page)
    expect_outcome(page)
    expect(page.locator("#notices")).to_contain_text("plus récente")
    reload(page)
    expect_outcome(page)
    assert page.text_content("#notices") == ""
    assert json.loads(page.evaluate("JSON.stringify(localStorage)")).items() >= kept.items()
