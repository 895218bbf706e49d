"""A teacher's round at the desk, and the pupils who share a tablet."""

import re

from playwright.sync_api import expect

from tapis.school.giving import address_of
from tapis.workshop.keeping.files import write_file
from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.work import Work
from tapis.workshop.steps import STEPS
from tests.pages.support import (
    PHONE,
    assert_accessible,
    press,
    reload,
    say_who,
    shared_link,
    sign,
    switch_language,
    wait_for_state,
)
from tests.pages.workshop_support import code_in, download, file, run, solution
from tests.school.support import Pupil, assign, desk_of, device
from tools.school_year import school_year

WORDS = {"chien": "dog", "lapin": "rabit"}
ROSTER = "Nom;Prénom;Né le;Courriel\nZOLA;Léa;01/02/2012;lea@a.example\nMARTIN;Tom;03/04/2012;\n"
ROSTER += "ABEL;Eva;05/06/2012;eva@a.example"
MARGINS = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")


def go(page, view):
    page.click(f'#views [href="?view={view}"]')


def write_and_send(page, answers):
    wait_for_state(page)  # The page loads again for each person.
    for _ in range(6):
        if page.get_attribute("main", "data-screen") == "end":
            break
        asked = page.text_content("#prompt span")
        page.fill("#answer", answers.pop(asked, WORDS[asked]))
        page.keyboard.press("Enter")
    press(page, "send-result")
    page.wait_for_selector("#send-result[open]")
    return page.text_content("#result-code")


def test_a_list_becomes_an_assignment_that_two_pupils_do_on_one_tablet(visitor):
    desk = visitor.open(
        "teacher.html", viewport=PHONE, permissions=["clipboard-read", "clipboard-write"]
    )
    assert_accessible(desk)
    press(desk, "words-new")
    desk.fill("#deck-text", "\n".join(map(";".join, WORDS.items())))
    press(desk, "deck-assign")
    desk.wait_for_selector("#word-assignment[open]")  # Its boxes are ticked as it opens.
    for step in ("list", "match", "memory"):
        desk.uncheck(f"#word-assignment [name={step}]")
    desk.fill("#word-assignment [name=title]", "Semaine <1>")
    assert_accessible(desk)
    desk.dblclick("[data-action=words-give]")
    link = shared_link(desk)
    expect(desk.locator("#share img[data-qr]")).to_be_visible()
    assert_accessible(desk)
    press(desk, "close")
    expect(desk.locator("#assignments b")).to_have_text(["Semaine <1>"])

    page = visitor.open(link.removeprefix(visitor.url))
    assert_accessible(page)
    press(page, "who-start")
    expect(page.locator("#who-refused")).to_contain_text("prénom")
    say_who(page, "Léa Zolla")
    reload(page)
    expect(page.locator("#player-link")).to_contain_text("Léa Zolla")
    codes = [write_and_send(page, {"lapin": "rabbit"})]
    page.goto(link)
    expect(page.locator("#who h2")).to_have_text("C’est toi, Léa Zolla ?", timeout=60_000)
    assert (page.is_visible("#score"), page.text_content("#score")) == (False, "")
    press(page, "who-other")
    page.fill("#who-name", "léa zolla")
    press(page, "who-start")
    expect(page.locator("#who-refused")).to_contain_text("déjà un joueur nommé Léa Zolla")
    expect(page.locator("[data-action=who-me]")).to_have_text("Je suis Léa Zolla")
    say_who(page, "Tmo")
    codes.append(write_and_send(page, {"chien": "hound", "lapin": "?"}))
    sign(page, "Tom Martin")
    codes.append(page.text_content("#result-code"))

    go(desk, "classes")
    desk.set_input_files("#class-file", file(ROSTER, "5B.csv"))
    expect(desk.locator("#class-preview td:first-child")).to_have_count(3)
    names = desk.locator("#class-preview td:first-child").all_text_contents()
    assert_accessible(desk)
    press(desk, "class-add")
    assert "2012" not in desk.evaluate("localStorage['tapis-vert.device.pupils']")
    go(desk, "marks")
    desk.fill("#codes", "bonjour")
    expect(desk.locator("#codes-status")).to_contain_text("Aucun code")
    desk.fill("#codes", " et ".join([*codes, codes[0][:-5]]))
    expect(desk.locator("#codes-status")).to_contain_text("2 résultats lus. 1 code coupé")
    expect(desk.locator("#codes")).to_have_value("")
    desk.press("#codes", "Enter")
    expect(desk.locator("#codes-status")).to_contain_text("2 résultats lus.")
    desk.fill("#codes", f"Tom : {codes[2]}\nEva : {codes[0][:-5]}")
    expect(desk.locator("#codes")).to_have_value(f"Eva : {codes[0][:-5]}\n")
    expect(desk.locator("#codes-status")).to_contain_text("1 résultat lu. 1 code coupé")
    desk.fill("#codes", "x" * 2_000_001)
    expect(desk.locator("#codes-status")).to_contain_text("2 millions")
    desk.fill("#codes", "")
    expect(desk.locator("#codes-status")).to_have_text("")
    assert_accessible(desk)
    go(desk, "home")
    desk.click("#proposals [name=same]")
    expect(desk.locator("#to-do")).to_contain_text(f"Pas rendu : {names[2]}.")
    desk.click("#to-do li button")
    marks = desk.locator("#mark-book [data-pupil] td:last-child")
    expect(marks).to_have_text(["10", "0", "—"])
    other = visitor.open("teacher.html?view=assignments")
    other.click("#assignments [name=correct]")
    other.wait_for_selector("#word-assignment[open]")
    desk.locator("#answers dd button", has_text="hound").click()
    expect(marks).to_have_text(["10", "10", "—"])
    other.wait_for_function(
        "value => Object.values(localStorage).includes(value)",
        arg=desk.evaluate("Object.values(localStorage).find((v) => v.includes('rulings'))"),
    )
    press(other, "words-give")
    expect(other.locator("#notices")).to_contain_text("dans un autre onglet")
    other.close()

    go(desk, "assignments")
    desk.click("#assignments [name=correct]")
    desk.fill("#word-assignment [name=words]", "chien;dog\nlapin;rabbit")
    press(desk, "words-give")
    assert shared_link(desk) != link
    press(desk, "close")
    go(desk, "marks")
    desk.fill("#codes", link)
    expect(marks).to_have_text(["20", "10", "—"])
    press(desk, "marks-copy")
    expect(desk.locator("#copy-status")).to_contain_text("Copié")
    assert desk.evaluate("navigator.clipboard.readText()") == "20\n10\n\n"
    moodle = download(desk, "marks-moodle").path().read_text("utf-8").splitlines()
    assert moodle[1:] == ["lea@a.example,20", "eva@a.example,"]
    expect(desk.locator("#export-status")).to_contain_text(names[1])
    desk.locator("#pupils [name=remove]").first.click()
    desk.fill("#codes", codes[1])
    expect(marks).to_have_text(["—", "10", "—"])
    desk.locator("[data-action=undo-erase]").press("Enter")
    expect(marks).to_have_text(["20", "10", "—"])


def test_a_results_link_files_it_and_shows_no_other_mark(visit):
    week = assign(desk_of())
    page = visit("teacher.html?view=marks")
    page.fill("#codes", address_of(week) + " " + Pupil("Zoé").misses(week, 2))
    page = visit(f"lesson.html#result={Pupil('Ali').misses(week, 1)}")
    expect(page.locator("#receipt")).to_contain_text("3 sur 4")
    assert "Zoé" not in page.inner_html("body")
    assert_accessible(page)
    page.click("#receipt a")
    expect(page.locator("#mark-book [data-pupil] bdi")).to_have_text(["Ali", "Zoé"])
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.fill("#codes", Pupil("Tom").misses(week, 1))
    expect(page.locator("#notices")).to_contain_text("Non enregistré")
    expect(page.locator("#mark-book [data-pupil]")).to_have_count(3)


def test_a_class_of_python_is_checked_each_in_a_python_of_their_own(visit):
    page = visit("teacher.html?view=marks")
    everything = Work("Zoé", {id: solution(id) for id in STEPS if solution(id)})
    # It passes by breaking its Python, which must not be the next pupil's.
    vandal = f"{solution('blackjack-value')}\nimport builtins\nbuiltins.range = None"
    files = [file(write_file(everything)), file(vandal, "Yann.py"), file("\0", "x.py")]
    page.set_input_files("#hand-in-files", files)
    expect(page.locator("#codes-status li")).to_contain_text("x.py")
    wrong = Work("<b>Ana</b>", {"blackjack-total": "def total(main): return 0"})
    page.fill("#codes", f"{page.url}{write_fragment(wrong)}")
    expect(page.locator("#class-status")).to_contain_text("3 travaux attendent")
    assert page.locator("#pupils [data-result]").count() == 0
    press(page, "class-check")
    expect(page.locator("#class-status")).to_contain_text("Tout est vérifié", timeout=90_000)
    expect(page.locator("#pupils [name=whose]")).to_have_text(["<b>Ana</b>", "Yann", "Zoé"])
    lines = page.locator("#pupils tbody tr").all()
    assert [line.locator("[data-result=pass]").count() for line in lines] == [0, 1, 13]
    assert_accessible(page)
    sheet = download(page, "save-results").path().read_text("utf-8-sig").splitlines()
    assert sheet[-1].startswith('"Zoé";"";"rendu";"1";"13";"réussi";')

    press(page, "guide")
    page.wait_for_selector("#guide[open]")
    assert_accessible(page)
    for _ in ("fr", "en"):
        assert b"/Count 1\n" in page.pdf(format="A4", margin=MARGINS)
        switch_language(page)


def test_a_teacher_sets_an_exercise_and_each_pupil_hands_in_their_own(visitor):
    desk = visitor.open("teacher.html?view=assignments")
    press(desk, "assignment-new")
    desk.fill("#assignment-settings [name=title]", "Devoir <1>")
    press(desk, "exercise-add")
    for name, words in {
        "title": "Le double",
        "statement": "Écrivez `double(n)`. <img src=x>",
        "solution": "def double(n):\n    return 2 * n",
        "calls": "double(4)\ndouble('a')",
    }.items():
        desk.fill(f"#tasks [name={name}]", words)
    desk.click("[data-does=run]")
    results = ">>> double(4)\n8\n>>> double('a')\n'aa'"
    expect(desk.locator("#tasks .results").first).to_have_text(results, timeout=60_000)
    desk.select_option("#task-choice", "blackjack-value")
    press(desk, "task-add")
    desk.locator("[data-does=unfold]").last.click()
    desk.locator("[data-does=reword]").last.click()
    expect(desk.locator("#tasks [name=statement]").last).to_have_value(re.compile("`valeur"))
    assert_accessible(desk)
    press(desk, "assignment-share")
    expect(desk.locator("#share img[data-qr]")).to_be_visible()
    blank = download(desk, "assignment-save").path().read_text("utf-8")

    page = visitor.open(shared_link(desk).removeprefix(visitor.url))
    say_who(page, "Léa")
    expect(page.locator("#steps a:visible")).to_have_count(2)
    statement = page.locator("#statements [data-current]")
    expect(statement.locator(".reworded")).to_have_text("Écrivez double(n). <img src=x>")
    expect(statement.locator("[data-code]")).to_have_text("double(n)")
    assert run(page, "def double(n):\n    return n + n") == {"result": "pass"}
    press(page, "files")
    hand_ins = [download(page, "save-code").path().read_text("utf-8")]
    press(page, "close")
    expect(page.locator("[data-action=teachers]")).to_be_hidden()
    press(page, "who-other")
    expect(page.locator("#editor")).to_be_hidden()
    page.fill("#who-name", "Léa")
    press(page, "who-start")
    expect(page.locator("#who-refused")).to_contain_text("déjà un joueur nommé Léa")
    say_who(page, "Tom")
    page.click(".cm-content")
    page.keyboard.press("Control+z")
    assert "n + n" not in code_in(page)
    run(page, "def double(n): return 8")
    press(page, "files")
    hand_ins.append(download(page, "save-code").path().read_text("utf-8"))

    page.goto(visitor.url + "workshop.html")
    wait_for_state(page)
    page.set_input_files("#code-file", file(blank))
    expect(page.locator("#who h2")).to_have_text("C’est toi, Tom ?")
    press(page, "who-me")
    expect(page.locator(".cm-line")).to_have_text(["def double(n): return 8"])

    press(desk, "close")
    go(desk, "marks")
    desk.set_input_files("#hand-in-files", [file(text) for text in hand_ins])
    marks = desk.locator("#mark-book [data-pupil] td:last-child")
    expect(marks).to_have_text(["…", "…"])
    press(desk, "class-check")
    expect(marks).to_have_text(["10", "0"], timeout=60_000)


def test_a_year_prints_legibly_with_the_names_on_every_page(visit):
    browser = device()
    school_year(browser.visit(), 30, 40)
    page = visit("credits.html", state=None)
    stored = {f"tapis-vert.{key}": value for key, value in browser.storage.values.items()}
    page.evaluate("values => { Object.assign(localStorage, values) }", stored)
    page = visit("teacher.html?view=marks")
    assert b"/Count 4\n" in page.pdf(format="A4", margin=MARGINS)
    names = [row.pupil.name for row in desk_of(browser).sheet.rows]
    expect(page.locator("#printed tbody th")).to_have_text(names * 4)
    page.emulate_media(media="print")
    sizes = "all => Math.min(...all.map(each => parseFloat(getComputedStyle(each).fontSize)))"
    assert page.locator("#printed *").evaluate_all(sizes) >= 12  # 9 pt.
    assert page.locator("#printed table").first.bounding_box()["width"] < 190 / 25.4 * 96
