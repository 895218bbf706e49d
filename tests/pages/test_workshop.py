import re
import zipfile

import pytest
from playwright.sync_api import expect

from tapis.workshop.keeping.files import read_file, write_file
from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.program import Game
from tapis.workshop.steps import LONGEST_CODE, STEPS
from tests.pages.support import (
    DESKTOP,
    PHONE,
    TABLET,
    assert_accessible,
    assert_fits,
    press,
    reload,
    shared_link,
    sign,
    stored,
    switch_language,
)
from tests.pages.workshop_support import code_in, download, file, go, run, solution
from tools.browser import hosting


def test_a_pupil_types_fails_errs_passes_and_plays(visit):
    page = visit("workshop.html?step=blackjack-value")
    verdict, keys = page.locator("#verdict"), page.keyboard
    assert page.get_attribute("#verdict", "data-result") is None
    expect(page.locator("[data-action=solution]")).to_be_disabled()
    press(page, "hint")
    expect(page.locator(".hints > p:visible")).to_have_count(1)

    page.click(".cm-content")
    keys.press("Control+a")
    keys.type("def valeur(n):\nreturn min(n % 13, 10)")
    assert code_in(page) == "def valeur(n):\n    return min(n % 13, 10)"
    keys.press("Control+Enter")
    expect(verdict).to_contain_text("valeur(13) rend 0, mais le roi de trèfle vaut 10.")
    expect(page.locator("#main-joueur img")).to_have_attribute("src", "images/13.png")
    page.click(".cm-content")
    keys.press("Escape")
    keys.press("Tab")
    expect(page.locator("[data-action=run]")).to_be_focused()

    press(page, "again")  # The bug is played.
    expect(page.locator("#functions [data-yours] code")).to_have_text(["valeur"])
    assert run(page, "def valeur(n):\n    print('<b>x</b>')\n    return m") == {
        "result": "error",
        "line": "3",
    }
    expect(page.locator(".cm-line.faulty")).to_have_text("    return m")
    expect(page.locator("#output")).to_contain_text("<b>x</b>")
    switch_language(page)
    expect(verdict).to_contain_text("Python does not know the name m")
    assert_accessible(page)

    assert run(page, "def valeur(n): return 7")["result"] == "fail"
    press(page, "again")
    press(page, "carte")
    expect(page.locator("#main-joueur .total")).to_have_text("14")
    press(page, "trace-click")
    expect(page.locator("#trace .calls")).to_contain_text("carte()valeur(")
    keys.press("Escape")
    press(page, "solution")
    expect(page.locator("#our-code")).to_contain_text("numero % 13")
    assert_accessible(page)
    press(page, "close")
    assert run(page, solution("blackjack-value")) == {"result": "pass"}
    press(page, "next")
    expect(page.locator("#statement-blackjack-total")).to_be_visible()

    go(page, "memory-compare")
    assert run(page, solution("memory-compare")) == {"result": "pass"}
    press(page, "trace")
    trace, first_card = page.locator("#trace"), page.locator('[data-card="0"]')
    expect(trace).to_have_attribute("data-line", "2")
    page.fill("#trace-place", "5")
    expect(page.locator(".cm-line.about-to-run")).to_have_text("        etats_cartes[a] = -1")
    expect(first_card).to_have_attribute("data-etat", "1")
    press(page, "trace-next")
    expect(first_card).to_have_attribute("data-etat", "-1")
    changed = trace.locator("[data-name][data-changed]")
    expect(changed).to_have_attribute("data-value", "[-1, 0, 0, 1]")
    for screen in (TABLET, PHONE, DESKTOP):
        page.set_viewport_size(screen)
        assert_fits(page, "#editor, #memory-cards, [data-action=trace-next]")
    assert_accessible(page)
    keys.press("ArrowLeft")
    expect(first_card).to_have_attribute("data-etat", "1")
    keys.press("End")
    expect(trace).to_contain_text("comparer() → True")
    assert trace.get_attribute("data-line") is None

    go(page, "blackjack-player")
    score = run(page, "def veut_une_carte(total, banque): return total < 15")["score"]
    assert float(score) == pytest.approx(-0.145659593262, abs=1e-9)
    expect(page.locator("#chart tbody td")).to_have_count(200)
    expect(page.locator("#costs li").first).to_contain_text("10 against 10: hitting costs")
    assert_accessible(page)
    go(page, "memory-player")
    assert run(page, solution("memory-player")) == {"result": "pass", "score": "15.644"}
    expect(page.locator('#memory-cards [data-etat="1"]').first).to_be_visible()
    assert_accessible(page)


def test_work_is_kept_undone_and_shared_on_a_phone(visit):
    page = visit("workshop.html", viewport=PHONE, has_touch=True)
    page.tap('[data-card="3"]')
    expect(page.locator("#variables")).to_contain_text("cartes_retournees[3]")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.click(".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("x\u00a0=\u200b 1")
    press(page, "indent")
    page.keyboard.insert_text("#" * LONGEST_CODE)
    expect(page.locator("#notices")).to_contain_text("limité à 20 000 caractères")
    assert stored(page, "workshop")["code"] == {"memory-deck": "    x = 1"}
    page.dblclick("[data-action=reset]")
    reload(page)
    assert code_in(page) == STEPS["memory-deck"].starter("fr")
    press(page, "restore")
    expect(page.locator(".cm-line")).to_have_text(["    x = 1"])

    press(page, "files")
    sign(page, "<i>Léa</i>")
    assert_accessible(page)
    saved = download(page, "save-code")
    work = read_file(saved.path().read_text("utf-8"))
    assert (work.name, work.code) == ("<i>Léa</i>", {"memory-deck": "    x = 1\n"})
    press(page, "share")
    link = shared_link(page)
    page.keyboard.press("Escape")
    page.set_input_files("#code-file", file("y = 2"))
    expect(page.locator(".cm-line")).to_have_text(["y = 2"])
    page.goto(link)
    expect(page.locator("#guest")).to_contain_text("Travail de <i>Léa</i>")
    assert (code_in(page), page.get_attribute("#verdict", "data-result")) == ("    x = 1", None)
    press(page, "files")
    expect(page.locator("#where-saved")).to_contain_text("n’est pas enregistré")
    press(page, "close")
    press(page, "leave-guest")
    expect(page.locator(".cm-line")).to_have_text(["y = 2"])
    assert "#" not in page.url

    zoes = file(write_file(Work("Zoé", {"memory-deck": "z = 3"})))
    page.set_input_files("#code-file", zoes)
    expect(page.locator("#whose")).to_contain_text("Ce travail est signé Zoé")
    press(page, "close")
    press(page, "versions")
    page.locator("#versions button[data-version]").first.click()
    expect(page.locator(".cm-line")).to_have_text(["    x = 1"])
    run(page)
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=0.9)
    page.set_input_files("#code-file", zoes)
    press(page, "whose-theirs")
    expect(page.locator("#player-link")).to_contain_text("Zoé")
    expect(page.locator(".cm-line").first).to_have_text("z = 3", timeout=60_000)
    assert stored(page, "workshop")["code"] == {"memory-deck": "z = 3\n"}
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


MY_CARDS = "def creer_motifs(n): return ['lune', '🐙', 2, 2]\nmelanger = list"


def test_the_downloaded_games_play_the_pupils_code_from_a_static_server(visitor):
    def add_to_site(folder):
        press(page, "files")
        with zipfile.ZipFile(download(page, "save-game").path()) as archive:
            site.update({f"{folder}/{name}": archive.read(name) for name in archive.namelist()})

    code = {"blackjack-value": "def valeur(numero): return 7", "blackjack-total": "def total(:"}
    page, site = visitor.open("workshop.html" + write_fragment(Work("", code))), {}
    add_to_site("blackjack-value")
    expect(page.locator("#game-warnings")).to_contain_text("notre code la remplace")
    page.emulate_media(media="print")
    expect(page.locator("#statements article:visible")).to_have_count(6)
    page.emulate_media(media="null")
    press(page, "close")
    press(page, "leave-guest")
    go(page, "memory-free")
    assert run(page, Game("memory", {}).text() + MY_CARDS) == {"result": "pass"}
    add_to_site("memory")
    press(page, "close")
    press(page, "share-game")
    page.fill("#signing input", "Léa")
    page.keyboard.press("Enter")
    page.goto(shared_link(page))
    expect(page.locator("#friend h2")).to_have_text("Un Memory programmé par Léa")
    press(page, "play-game")
    expect(page.locator("#memory-cards button:visible")).to_have_count(4)
    page.click('[data-card="0"]')
    expect(page.locator('[data-card="0"] b')).to_have_text("lune")
    assert_accessible(page)

    with hosting(site) as host:
        visitor.url = host.url
        page.goto(f"{host.url}memory/index.html")
        cards = page.locator("#tapis input")
        expect(cards).to_have_count(4, timeout=60_000)
        cards.nth(2).click()
        expect(cards.nth(2)).to_have_attribute("src", "images/carte2.png")
        cards.nth(3).click()
        expect(page.locator("#message")).to_have_text("Paires trouvées : 1")
        cards.first.click()
        expect(cards.first).to_have_attribute("src", re.compile("lune"))

        page.goto(f"{host.url}blackjack-value/index.html")
        expect(page.locator("#total-joueur")).to_have_text("7", timeout=60_000)
        page.click("#carte")
        page.click("#reste")
        expect(page.locator("#message")).to_have_text("Égalité.")
        expect(page.locator("#total-banque")).to_have_text("14")


def test_the_right_column_is_whole_on_a_school_laptop(visit):
    page = visit("workshop.html?step=memory-deck", viewport={"width": 1366, "height": 657})
    for step in (
        "memory-deck",
        "blackjack-hit",
        "blackjack-player",
    ):  # 768, less the browser's own.
        go(page, step)
        run(page, solution(step) if step != "blackjack-player" else None)
        expect(page.locator("#table:not([aria-busy])")).to_be_visible()
        assert page.evaluate("table.scrollHeight - table.clientHeight") == 0, step
    go(page, "blackjack-hit")
    page.set_viewport_size({"width": 1090, "height": 620})
    expect(page.locator("#table [data-action=carte]")).to_be_visible()
    assert page.evaluate("table.scrollWidth - table.clientWidth") == 0


def test_the_recorders_own_work_does_not_count_against_a_program(visit):
    page = visit("workshop.html?step=blackjack-value")
    lists = "".join(f"    {name} = [str(k) for k in range(200)]\n" for name in "abcde")
    loop = "    for k in range(400):\n        a[0] = k\n"
    assert (
        run(page, solution("blackjack-value").replace(":\n", f":\n{lists}{loop}", 1))["result"]
        == "pass"
    )
    press(page, "trace")
    expect(page.locator("#trace .place")).to_have_text("Pas 1 sur 810")
    page.keyboard.press("End")
    expect(page.locator("#trace .now")).to_have_text("L’appel est fini.")
