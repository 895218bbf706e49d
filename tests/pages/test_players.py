"""Several people on one device, and the file that takes them to another."""

from playwright.sync_api import expect

from tests.pages.decks_support import photo, upload
from tests.pages.memory_player import pairs, states, turn
from tests.pages.support import (
    HELD_TIMERS,
    SCREENS,
    SMALL_PHONE,
    assert_accessible,
    assert_fits,
    press,
    reload,
    ring,
    wait_for_state,
)


def add(page, name):
    page.fill("#player-name", name)
    page.press("#player-name", "Enter")


def test_two_people_take_turns_and_each_finds_their_own(visit):
    game = visit("memory.html?lang=en", before=HELD_TIMERS)
    turn(game, 3)
    assert game.locator("#player-link").count() == 0

    page = visit("players.html", viewport=SMALL_PHONE)
    press(page, "player-add")
    expect(page.locator("#add-refusal")).to_have_text("Write a name first.")
    add(page, "<b>Léa")
    expect(page.locator("[data-player]")).to_have_text(["Player 1", "<b>Léa"])
    page.select_option("#language-menu select", "fr")
    page.click("#home summary")
    page.fill("#own-name", "Léa")
    page.get_by_role("radio", name="panda").check()
    assert_accessible(page)

    expect(game.locator("#player-link b")).to_have_text("Player 1")
    reload(game)  # An open tab stays with its player.
    assert (states(game)[3], game.get_attribute("html", "lang")) == (1, "en")
    game.click("#player-link")
    wait_for_state(game)
    game.get_by_role("button", name="Léa").click()
    game.wait_for_url("**/memory.html")
    wait_for_state(game)
    expect(game.locator("#player-link img")).to_have_attribute("src", "images/animals/11.png")
    assert (sum(states(game)), game.get_attribute("html", "lang")) == (0, "fr")

    turn(game, *(card for pair in pairs(game) for card in pair))
    ring(game)
    expect(page.locator("#album img")).to_have_count(10)
    expect(page.locator("#best tbody tr")).to_have_text(["1010★★★"])
    page.dblclick("[data-action=player-remove]")
    expect(game.locator("#notices")).to_contain_text("retiré dans un autre onglet")
    expect(page.locator("#under-way")).to_have_text("Resume Memory")
    reload(page)
    press(page, "reset-undo")
    expect(page.locator("#album img")).to_have_count(10)
    expect(game.locator("#notices p")).to_have_count(0)


def test_the_menu_is_one_screen_with_the_day_and_what_is_under_way(visit):
    menu = visit("index.html", state=None)
    expect(menu.locator("#daily small")).to_be_hidden()
    for door in ("", "?players=2", "?child=1"):
        turn(visit(f"memory.html{door}"), 0)
    game = visit("memory.html?" + menu.get_attribute("#daily", "href").partition("?")[2])
    turn(game, *(card for pair in pairs(game) for card in pair))
    expect(menu.locator("#daily small")).to_be_visible()
    expect(menu.locator("#under-way a")).to_have_text(
        ["Reprendre le jeu des petits", "Reprendre la partie à deux"]
    )
    for screen in (SMALL_PHONE, *SCREENS):
        menu.set_viewport_size(screen)
        assert_fits(menu, "h1, a")
    assert_accessible(menu)
    menu.click("#under-way a >> nth=0")
    expect(menu.locator("#said")).to_contain_text("Vous reprenez votre partie.")


def test_one_file_takes_players_and_a_decks_pictures_to_another_device(visitor):
    page = visitor.open("memory.html?decks=1")
    page.wait_for_selector("#decks[open]")
    upload(page, "#deck-pictures", {"rouge.jpg": photo("red"), "bleu.jpg": photo("blue")})
    expect(page.locator("#deck-gallery img")).to_have_count(2)
    page = visitor.open("players.html")
    add(page, "Tom")
    with page.expect_download() as download:
        press(page, "backup-save")
    file = download.value.path().read_bytes()
    visitor.leave()

    page = visitor.open("players.html")
    for content, words in [
        (file[:-9], "abîmée ou incomplète"),
        (file, "2 joueurs ajoutés : Joueur 1, Tom. 1 paquet reçu. 2 images ou sons reçus."),
        (file, "Rien de nouveau"),
    ]:
        upload(page, "#backup-file", {"a.json": content})
        expect(page.locator("#backup-status")).to_contain_text(words)
    expect(page.locator("[data-player][aria-pressed=true]")).to_have_text("Tom")
    page = visitor.open("memory.html?decks=1")
    expect(page.locator("#deck-gallery img[src]")).to_have_count(2)
