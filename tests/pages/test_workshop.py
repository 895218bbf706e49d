import zipfile

import pytest
from playwright.sync_api import expect

from tapis.workshop.steps import LONGEST_CODE, STEPS
from tapis.workshop.work import Work, write_file, write_fragment
from tests.pages.support import (
    PHONE,
    assert_accessible,
    press,
    reload,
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
    assert_accessible(page)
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
    press(page, "solution")
    expect(page.locator("#our-code")).to_contain_text("numero % 13")
    assert_accessible(page)
    press(page, "close")
    assert run(page, solution("blackjack-value")) == {"result": "pass"}
    press(page, "next")
    expect(page.locator("#statement-blackjack-total")).to_be_visible()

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
    page.keyboard.insert_text("x = 1")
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
    page.fill("#pupil-name", "<i>Léa</i>")
    assert_accessible(page)
    saved = download(page, "save-code")
    assert saved.path().read_text("utf-8") == write_file(
        Work("<i>Léa</i>", {"memory-deck": "    x = 1"})
    )
    press(page, "share")
    link = page.input_value("#share input")
    page.keyboard.press("Escape")
    page.set_input_files("#code-file", file("y = 2"))
    expect(page.locator(".cm-line")).to_have_text(["y = 2"])
    page.goto(link)
    expect(page.locator("#guest")).to_contain_text("Travail de <i>Léa</i>")
    assert (code_in(page), page.get_attribute("#verdict", "data-result")) == ("    x = 1", None)
    press(page, "leave-guest")
    expect(page.locator(".cm-line")).to_have_text(["y = 2"])
    assert "#" not in page.url


def test_a_teacher_checks_a_class_and_prints(visit):
    page = visit("workshop.html?step=blackjack-hit")
    press(page, "teachers")
    everything = Work("Zoé", {id: solution(id) for id in STEPS})
    # It passes by breaking its Python, which must not be the next pupil's.
    vandal = f"{solution('blackjack-value')}\nimport builtins\nbuiltins.range = None"
    page.set_input_files(
        "#class-files", [file(write_file(everything)), file(vandal, "Yann.py"), file("\0", "x.py")]
    )
    wrong = Work("<b>Ana</b>", {"blackjack-total": "def total(main): return 0"})
    page.fill("#class-links", f"{page.url}{write_fragment(wrong)}")
    expect(page.locator("#class-status")).to_contain_text("3 élèves à vérifier")
    assert page.locator("#class-table [data-result]").count() == 0
    press(page, "class-check")
    expect(page.locator("#class-status")).to_contain_text("Tout est vérifié", timeout=60_000)
    expect(page.locator("#class-table tbody b")).to_have_text(["<b>Ana</b>", "x", "Yann", "Zoé"])
    expect(page.locator("#class-table tbody td:nth-child(2)")).to_have_text(["0", "", "1", "13"])
    assert_accessible(page)
    sheet = download(page, "class-csv").path().read_text("utf-8-sig").splitlines()
    assert sheet[-1].startswith('"Zoé";"code.py";"13";"réussi";')

    page.emulate_media(media="print")
    expect(page.locator("#statements article:visible")).to_have_count(6)
    page.emulate_media(media="null")
    press(page, "guide")
    assert_accessible(page)
    for _ in ("fr", "en"):
        assert b"/Count 1\n" in page.pdf(format="A4", margin=dict.fromkeys(SIDES, "1cm"))
        switch_language(page)


SIDES = ["top", "right", "bottom", "left"]
MY_CODE = {
    "memory-shuffle": "def melanger(motifs): return motifs",
    "blackjack-value": "def valeur(numero): return 7",
}


def test_the_downloaded_games_play_the_pupils_code_from_a_static_server(visitor):
    page = visitor.open("workshop.html" + write_fragment(Work("", MY_CODE)))
    site = {}
    for step in MY_CODE:
        go(page, step)
        press(page, "files")
        with zipfile.ZipFile(download(page, "save-game").path()) as archive:
            site |= {f"{step}/{name}": archive.read(name) for name in archive.namelist()}
        press(page, "close")
    with hosting(site) as host:
        visitor.url = host.url
        page.goto(f"{host.url}memory-shuffle/index.html")
        cards = page.locator("#tapis input")
        expect(cards).to_have_count(20, timeout=60_000)
        cards.nth(2).click()
        expect(cards.nth(2)).to_have_attribute("src", "images/carte2.png")
        cards.nth(3).click()
        expect(page.locator("#message")).to_have_text("Paires trouvées : 1")

        page.goto(f"{host.url}blackjack-value/index.html")
        expect(page.locator("#total-joueur")).to_have_text("7", timeout=60_000)
        page.click("#carte")
        page.click("#reste")
        expect(page.locator("#message")).to_have_text("Égalité.")
        expect(page.locator("#total-banque")).to_have_text("14")
