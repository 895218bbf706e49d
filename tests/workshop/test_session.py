import asyncio
import json

import pytest

from tapis.player import Player
from tapis.players.bringing_back import bring_back
from tapis.refusal import Refusal
from tapis.removed import Removed
from tapis.slots import Storage
from tapis.texts import Text
from tapis.under_way import UnderWay
from tapis.workshop.keeping.files import read_file, write_file
from tapis.workshop.keeping.fragments import write_fragment
from tapis.workshop.keeping.notebook import Notebook
from tapis.workshop.keeping.work import Work, joined_saves, read_save
from tapis.workshop.steps import LONGEST_CODE, STEPS, lessons
from tests.visits import Browser, done
from tests.workshop.support import clear_the_table, run, said, tab, write

VALUE = STEPS["blackjack-value"]
VERSION_1 = (
    '{"version":1,"name":"Léa","code":{"blackjack-value":"x = 1"},"step":"blackjack-value",'
    '"passed":[],"tried":["blackjack-value"],"hints":{"blackjack-value":2},'
    '"replaced":{"blackjack-value":"x = 0"}}'
)


def test_the_table_plays_from_the_start_and_nothing_runs_before_run():
    browser = Browser()
    write(tab(browser), "memory-deck", "def creer_motifs(n): return [7, 7]")
    session = tab(browser)
    clear_the_table(session)
    assert (session.bench.table.ending, session.bench.table.variables["nb_paires_trouvees"]) == (
        True,
        6,
    )
    assert session.bench.sandbox.requests == []


def test_a_bug_is_played_and_stays_on_the_table_in_the_next_steps():
    session = tab(Browser())
    write(session, "memory-deck", "def creer_motifs(n): return [7, 7]")
    done(session.run())
    assert (session.verdict.result, session.shows_failure) == ("fail", True)
    done(session.deal())
    for id in ("memory-turn", "blackjack-hit", "memory-count"):
        done(session.go(STEPS[id]))
    assert [*session.bench.playing] == ["memory-deck"]
    assert session.bench.table.variables["motifs_cartes"] == [7, 7]


@pytest.mark.parametrize("course", ["memory", "blackjack"])
def test_a_whole_course_ends_in_the_pupils_own_game(course):
    session = tab(Browser())
    for step in lessons(course):
        write(session, step.id, step.solved("fr"))
        done(session.run())
    assert (
        session.notebook.work.passed == {*session.bench.playing} == {s.id for s in lessons(course)}
    )
    if course == "memory":
        clear_the_table(session)
        assert session.bench.table.calls == [
            "comparer() → True",
            "compter_paire()",
            "partie_finie() → True",
        ]
    else:
        done(session.press("reste"))
        assert session.bench.table.ending in (["joueur"], ["banque"], ["personne"])
    session.type("# changed")
    assert step.id not in session.notebook.work.passed


def test_an_error_on_the_table_names_its_step_and_line():
    session = tab(Browser())
    write(session, "blackjack-stand", "def reste():\n    pass\n    oups")
    write(session, "blackjack-hit", "def carte(:")
    write(session, "blackjack-value", VALUE.solved("fr"))
    done(session.run())
    assert session.verdict.result == "pass"
    assert session.bench.table.trouble.error[2:4] == ("blackjack-hit", 1)
    assert [*session.bench.playing] == ["blackjack-value", "blackjack-stand"]
    done(session.go(STEPS["blackjack-stand"]))
    done(session.press("reste"))
    assert session.faulty_line == 3
    session.type("def reste(): pass")
    assert session.faulty_line is None


def test_stopping_keeps_the_code_and_the_next_run_works():
    async def scene():
        session.type("HANG = 1")
        running = asyncio.ensure_future(session.run())
        await asyncio.sleep(0)
        assert (session.verdict, session.may_stop) == (None, True)
        session.bench.stop()
        await running
        assert (session.verdict.result, session.bench.playing) == ("stopped", {})
        assert session.notebook.code(VALUE) == "HANG = 1"

        running = asyncio.ensure_future(session.run())
        await asyncio.sleep(0)
        await asyncio.gather(session.go(STEPS["blackjack-total"]), running)
        assert (session.verdict, session.progress) == (None, None)
        await session.go(VALUE)
        session.type(VALUE.solved("fr"))
        await session.run()
        assert session.verdict.result == "pass"

    session = tab(Browser(), "?step=blackjack-value")
    asyncio.run(scene())


def test_a_players_film_plays_to_its_end_and_again():
    session = tab(Browser(), "?step=memory-player")
    session.type(session.step.solved("fr"))
    done(session.run())
    while session.replays.film_runs:
        session.timer.ring()
    assert set(session.replays.film.scene(session.replays.frame)["etats_cartes"]) == {-1}
    session.replays.run_film(True)
    assert session.replays.frame == 0


def test_the_solution_is_earned_by_running_something_of_ones_own():
    session = tab(Browser(), "?step=blackjack-value")
    session.type(VALUE.starter("fr") + "# hmm")
    done(session.run())
    assert session.notebook.work.tried == set()
    session.type("def valeur(n): return n % 13")
    done(session.run())
    assert session.notebook.work.tried == {VALUE.id}
    assert "valet" in said(session.verdict)


def test_two_tabs_keep_each_others_work():
    browser = Browser()
    first, second = tab(browser, "?step=memory-deck"), tab(browser, "?step=blackjack-value")
    first.type("a = 1")
    second.type("b = 2")
    first.type("a = 3")
    assert tab(browser).notebook.work.code == {"memory-deck": "a = 3", "blackjack-value": "b = 2"}


def test_a_reset_is_undone_after_a_second_reset_and_a_reload():
    browser = Browser()
    session = tab(browser, "?step=blackjack-value")
    session.type("mine = 1")
    for _ in range(2):
        session.notebook.reset(VALUE)
    notebook = tab(browser).notebook
    assert notebook.code(VALUE) == VALUE.starter("fr")
    notebook.type(VALUE, "later = 2")
    notebook.undo(VALUE)
    assert notebook.code(VALUE) == "mine = 1"
    notebook.undo(VALUE)
    assert notebook.code(VALUE) == "later = 2"


def test_erasing_leaves_nothing_for_the_next_pupil_and_undo_brings_back_all():
    browser = Browser()
    browser.storage.put("workshop", VERSION_1)
    session = tab(browser)
    run(session, VALUE.id, VALUE.solved("fr"))
    write(session, "memory-deck", "y = 2")
    before = session.notebook.work
    mine = "Léa", dict(before.code), {VALUE.id}, {VALUE.id}, {VALUE.id: 2}

    def held(work):
        return work.name, work.code, work.passed, work.tried, work.hints

    erasing = Removed(browser.visit())
    done(session.rewrite(lambda: erasing.erase_player(Player())))
    work = tab(browser).notebook.work
    assert (held(work), work.earlier) == (("", {}, set(), set(), {}), {})
    bring_back(browser.visit(), erasing.erasing_of(Player()))
    assert held(tab(browser).notebook.work) == mine


def test_a_backup_joins_two_devices_step_by_step():
    def saved(browser):
        return json.loads(browser.storage.get("workshop"))

    def type_at(browser, time, id, code):
        Notebook(browser.visit()._replace(clock=lambda: time)).type(STEPS[id], code)

    home, school = Browser(), Browser()
    home.storage.put("workshop", VERSION_1)
    type_at(school, 10, "memory-deck", "school = 1")
    type_at(home, 20, "memory-deck", "home = 1")
    type_at(home, 21, "memory-turn", "home = 2")
    type_at(school, 30, "memory-turn", "school = 2")
    joined = json.loads(json.dumps(joined_saves(saved(home), saved(school))))
    work = read_save(joined)
    assert work.code == {VALUE.id: "x = 1", "memory-deck": "home = 1", "memory-turn": "school = 2"}
    kept = {id: [version.code for version in versions] for id, versions in work.earlier.items()}
    assert (kept, work.name) == (
        {VALUE.id: ["x = 0"], "memory-deck": ["school = 1"], "memory-turn": ["home = 2"]},
        "Léa",
    )
    assert read_save(json.loads(json.dumps(joined_saves(saved(home), joined)))) == work
    assert joined_saves(saved(school), saved(home)) == joined_saves(saved(home), saved(school))


def test_the_menu_is_told_once_there_is_code_to_go_back_to():
    session = tab(browser := Browser())
    assert UnderWay(browser.storage).notes == []
    session.type("x = 1")
    assert [note.address for note in UnderWay(browser.storage).notes] == ["workshop.html"]


def test_each_step_keeps_its_own_earlier_versions_with_their_ticks():
    browser, total = Browser(), STEPS["blackjack-total"]
    session = tab(browser)
    run(session, VALUE.id, VALUE.solved("fr"))
    session.notebook.reset(VALUE)
    for code in ("a = 1", "a = 2"):
        write(session, total.id, code)
        session.notebook.reset(total)
    notebook = tab(browser).notebook
    notebook.undo(VALUE)
    assert (notebook.work.code, notebook.work.passed) == (
        {VALUE.id: VALUE.solved("fr")},
        {VALUE.id},
    )
    notebook.dismiss(total)
    notebook.bring_back({total.id: notebook.work.earlier[total.id][0]})
    assert notebook.code(total) == "a = 1"


def test_pasted_code_is_cleaned_outside_its_texts():
    pasted = (
        "\ufeffdef valeur(n):\n\u00a0   x =\u202f'\u00a0\t'\n\treturn min(n % 13 or\u200b 10, 10)"
    )
    session = tab(Browser())
    assert run(session, VALUE.id, pasted).result == "pass"
    assert "    x = '\u00a0\t'\n    return" in session.notebook.code(VALUE)
    assert read_file(pasted, VALUE.id).code == session.notebook.work.code


def test_only_the_failing_trial_prints():
    session = tab(Browser())
    run(session, VALUE.id, "print('top')\ndef valeur(n):\n    print(n)\n    return min(n % 13, 10)")
    assert session.bench.printed == "top\n13\n"


def test_a_full_storage_is_known_until_it_takes_the_code_again():
    class Full(Storage):
        is_full = True

        def put(self, key, value):
            return not self.is_full and super().put(key, value)

    session = tab(Browser(storage := Full()))
    session.type("x = 1")
    assert (session.notebook.is_saved, session.notebook.code(session.step)) == (False, "x = 1")
    storage.is_full = False
    session.type("x = 2")
    assert session.notebook.is_saved


def test_a_guests_work_that_was_changed_outlives_going_back_to_ones_own():
    browser, link = Browser(), write_fragment(Work("Léa", {VALUE.id: "x = 1"}))
    looker = tab(browser, "?guest=1", link)
    done(looker.rewrite(looker.notebook.leave_guest))
    assert looker.notebook.left_guest.load() is None
    session = tab(browser, "?guest=1", link)
    session.type("x = 2")
    done(session.rewrite(session.notebook.leave_guest))
    assert (session.notebook.work.code, "#" in session.address) == ({}, False)
    session = tab(browser)
    done(session.rewrite(session.notebook.reopen_guest))
    assert (session.step, session.notebook.guest.code) == (VALUE, {VALUE.id: "x = 2"})


def test_work_that_names_another_pupil_is_never_mixed_in_unasked():
    browser, theirs = Browser(), Work("Zoé", {"blackjack-total": "z = 1"}, "zoe")
    session = tab(browser, player=Player("p1", "Léa"))
    write(session, VALUE.id, "l = 1")
    done(session.take(read_file(write_file(theirs))))
    assert (session.incoming.name, [*session.notebook.work.code]) == ("Zoé", [VALUE.id])
    done(session.look_at(session.incoming))
    assert (session.notebook.work.name, session.step.id) == ("Zoé", "blackjack-total")
    done(session.take(session.notebook.guest))
    done(session.keep(session.incoming))
    work = session.notebook.hand_in()
    assert (work.name, work.player, len(work.code), work.id == "zoe") == ("Léa", "p1", 2, False)
    done(session.take(Work("LEA", {VALUE.id: "l = 2"})))
    assert (session.incoming, session.notebook.code(VALUE)) == (None, "l = 2")


def test_only_untouched_starter_code_follows_the_language(monkeypatch):
    session = tab(Browser())
    session.type(session.step.starter("fr") + "x = 1")
    monkeypatch.setattr(Text, "language", "en")
    assert "Ajoutez" in session.notebook.code(session.step)
    assert "Right for cards" in session.notebook.code(VALUE)


def test_code_over_the_limit_is_refused_and_nothing_is_lost():
    session = tab(Browser())
    session.type("#" * LONGEST_CODE)
    with pytest.raises(Refusal):
        session.type("#" * (LONGEST_CODE + 1))
    assert session.notebook.code(session.step) == "#" * LONGEST_CODE


def test_a_link_never_overwrites_ones_own_work():
    browser, link = Browser(), write_fragment(Work("Léa", {VALUE.id: "theirs = 1"}))
    write(tab(browser), VALUE.id, "mine = 1")
    session = tab(browser, "", link)
    session.type("theirs = 2")
    assert tab(browser).notebook.code(VALUE) == "mine = 1"
    done(session.keep(session.notebook.guest))
    assert tab(browser).notebook.code(VALUE) == "theirs = 2"
    session.notebook.undo(VALUE)
    assert tab(browser).notebook.code(VALUE) == "mine = 1"
    assert session.bench.sandbox.requests == []


def test_a_link_is_only_read_even_in_an_empty_browser():
    browser, link = Browser(), write_fragment(Work("Léa", {VALUE.id: "x = 1"}))
    for query in ("?guest=1", ""):
        session = tab(browser, query, link)
        assert (session.step, session.notebook.guest.code) == (VALUE, {VALUE.id: "x = 1"})
    tab(browser)
    assert browser.storage.stored_keys() == []


def test_version_1_opens_whole_and_a_damaged_save_is_set_aside():
    browser = Browser()
    browser.storage.put("workshop", VERSION_1)
    assert tab(browser).step == VALUE
    notebook = tab(browser).notebook
    work = notebook.work
    assert (work.name, work.code, work.tried) == ("Léa", {VALUE.id: "x = 1"}, {VALUE.id})
    assert (work.hints, work.passed) == ({VALUE.id: 2}, set())
    notebook.undo(VALUE)
    assert notebook.code(VALUE) == "x = 0"
    browser.storage.put("workshop", damaged := VERSION_1.replace('"x = 1"', "1"))
    tab(browser).type("y = 2")
    assert (browser.storage.get("workshop"), bool(browser.storage.warnings)) == (damaged, True)
