"""The coach's words, and the training from first hand to counting, with no browser."""

from collections import Counter
from itertools import pairwise

import pytest

from tapis import saves
from tapis.blackjack import session as table
from tapis.blackjack.cards import value
from tapis.blackjack.casino_table import CasinoTable
from tapis.blackjack.journal import with_round
from tapis.blackjack.moves import Move
from tapis.blackjack.odds import finish
from tapis.blackjack.odds.chart import moves_of
from tapis.blackjack.odds.charts import chart_for
from tapis.blackjack.odds.indices import Indices
from tapis.blackjack.review import Review, Situation
from tapis.blackjack.rules import PRESETS, Rules
from tapis.blackjack.stored import Stored
from tapis.blackjack.training import wording
from tapis.blackjack.training.chart_quiz import HANDS
from tapis.blackjack.training.coaching import Coach, verdict_sentence
from tapis.blackjack.training.mastery import Level, Mastery, cells_of
from tapis.blackjack.training.schedule import interest
from tapis.blackjack.training.session import PATH, Screen, TrainingSession
from tapis.blackjack.training.steps import NEXT
from tapis.blackjack.training.table_drill import TableDrill
from tapis.chance import Chance
from tapis.links import Link
from tapis.slots import DAMAGED
from tests.blackjack.tables import table_version_1
from tests.visits import Browser

FRANCE, VEGAS = PRESETS["france"], PRESETS["vegas"]
HI_LO = dict.fromkeys(range(2, 7), 1) | dict.fromkeys((7, 8, 9), 0) | {1: -1, 10: -1}


def plain(text):
    return text().replace("\xa0", " ").replace("’", "'")


def coached(address, moves="", **options):
    session = table.BlackjackSession(Browser().visit(), Link(f"{address}&coach=1"))
    session.choose(**options)
    for move in moves.split():
        session.play(Move(move))
    coach, said = Coach(session), []
    finish(coach.follow(lambda: said.append((coach.best, coach.advice is not None))))
    return coach, said


def test_the_charts_move_gets_a_remark_and_never_a_cross():
    verdict = coached("rules=france&cards=10,23,2,4,5", "hit hit")[0].verdict
    assert verdict.cost == 0
    assert plain(verdict_sentence(verdict)) == (
        "Juste, selon le tableau. Avec les cartes vues, rester faisait mieux."
    )
    verdict = coached("rules=france&cards=10,23,2,4,5", "hit stand")[0].verdict
    assert (verdict.cost, plain(verdict_sentence(verdict))[:7]) == (0, "Bien vu")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("cards=10,23", "Restez : la banque ne tirera pas, ce qui force l'égalité."),
        ("rules=france&cards=10,23,6", "Ici, tirer est ce qui perd le moins."),
        ("rules=france&cards=10,6,23", "Ici, rester est ce qui gagne le plus."),
    ],
)
def test_what_the_coach_says(address, words):
    assert plain(coached(address)[0].says()) == words


@pytest.mark.parametrize(("move", "start"), [("stand", "Bien joué"), ("hit", "Il fallait rester")])
def test_the_verdict_on_ten_against_ten_speaks_of_the_tie(move, start):
    words = plain(verdict_sentence(coached("cards=10,23,2", move)[0].verdict))
    assert words.startswith(start) and "l'égalité" in words


def test_the_best_move_of_a_pair_is_shown_before_its_figures():
    assert coached("rules=vegas&decks=5&cards=2,2,2,9")[1] == [("split", False), ("split", True)]


def test_a_silent_coach_speaks_only_afterwards():
    coach, said = coached("rules=france&cards=2,6,3,4", silent_coach=True)
    assert (said, coach.advice, plain(coach.says())) == ([], None, "À vous : je parle après.")
    coach, _ = coached("rules=france&cards=2,6,3,4", "hit", silent_coach=True)
    assert (coach.verdict.cost, coach.best, coach.advice) == (0, None, None)


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        ("hard 12", "12 dur : restez contre 4, 5 et 6 ; sinon tirez."),
        ("hard 17", "17 dur : restez toujours."),
        (
            "hard 16",
            "16 dur : restez contre 2 à 6 ; abandonnez contre 9, 10 et l'as ; sinon tirez.",
        ),
        ("pair 9", "Paire de 9 : séparez contre 2 à 6, 8 et 9 ; sinon restez."),
        ("pair 1", "Paire d'as : séparez toujours."),
    ],
)
def test_a_row_in_one_line(row, rule):
    def move(up):
        return moves_of(chart_for(VEGAS).cell(row, up))[0]

    assert plain(wording.row_rule(Situation(row, 2), move)) == rule


def test_the_rules_in_words():
    assert plain(wording.rules_in_full(Rules(1, h17=True, pays="6:5", double="9", rsa=True))) == (
        "France, règles modifiées : 1 jeu, blackjack payé 6 pour 5, la banque tire à 17 souple, "
        "pas de carte cachée, double de 9 à 11, même après séparation, as reséparés, pas d'abandon."
    )


class Learner(Browser):
    day = 100

    def open(self, address="?rules=vegas"):
        return TrainingSession(self.visit(), Link(address), lambda: self.day)

    def train(self, session, exercise, answer=None):
        """Play an exercise through, and give its scored steps. By default, as a perfect pupil."""
        session.open(exercise)
        if session.screen is Screen.LESSON:
            session.start()
        run, scored, shown = session.run, [], []
        while session.screen is Screen.RUN:
            step = run.step
            shown.append(step)
            if step.lasts:
                session.visit.timer.ring()
            elif step.mark is None:
                run.choose(Move.STAND if Move.STAND in step.choices else step.choices[0])
            else:
                self.time += 2000
                run.choose((answer or perfect)(session, shown))
                scored.append((step, run.marking))
                session.visit.timer.ring() if run.marking.right else run.go_on()
        return scored


def perfect(session, shown):
    """From what is on show alone."""
    step = shown[-1]
    match session.exercise:
        case "values":
            return str(HI_LO[value(step.hands[0][0])])
        case "true":
            return str(int(step.plate[1] / (step.tray[1] - step.tray[0])))
        case "running":
            count = 0
            for each in shown[:-1]:
                cards = [card for hand in (*each.hands, each.bank) for card in hand]
                if each.mark is None and cards == [0]:
                    count = 0
                elif each.mark is None and each.choices in ([], [NEXT]):
                    count += sum(HI_LO[value(card)] for card in cards)
            return str(count)
    return by_the_chart(session, shown)


def by_the_chart(session, shown):
    step = shown[-1]
    hand, rules = sorted(map(value, step.hands[0])), session.rules
    return chart_for(rules).move(rules, hand, value(step.bank[0]), step.choices)


def wrongly(session, shown):
    return next(choice for choice in shown[-1].choices if choice != perfect(session, shown))


def asked(scored):
    return [plain(step.prompt) for step, _ in scored]


@pytest.fixture
def learner():
    return Learner()


@pytest.mark.parametrize(
    "address", ["?rules=classic", "?rules=france&decks=1&double=10", "?rules=vegas&h17=1"]
)
def test_the_chart_scores_full_marks_and_progress_is_kept(learner, address):
    session = learner.open(address)
    learner.train(session, "chart")
    assert (session.screen, session.result) == (Screen.RESULT, (100, HANDS, HANDS, 40))
    again = learner.open(address)
    assert again.scores("chart").best == session.result
    assert again.mastery.levels(cells_of(again.rules))[Level.LEARNING] >= HANDS - 1
    assert learner.open("?rules=vegas&decks=2").mastery.boxes == {}
    assert not [key for key in learner.storage.values if ".training" not in key]


def test_a_part_asks_only_its_own_hands(learner):
    assert all("souple" in name for name in asked(learner.train(learner.open(), "soft")))


def test_a_missed_hand_comes_back_but_never_twice_running(learner):
    session = learner.open()
    names = asked(learner.train(session, "pair", wrongly) + learner.train(session, "pair", wrongly))
    assert names[4] == names[0]
    assert max(Counter(names[:HANDS]).values()) == 2
    assert all(first != second for first, second in pairwise(names))
    assert session.result.right == 0


def test_a_wrong_answer_gets_the_move_its_cost_and_the_rule(learner):
    session = learner.open()
    scored = [each for _ in range(9) for each in learner.train(session, "pair", stands_on_aces)]
    lines = {plain(step.prompt): marking.lines for step, marking in scored if not marking.right}
    assert [*map(plain, lines["Paire d'as contre l'as"])] == [
        "Il fallait séparer. Coût : 79,4 % de la mise.",  # The reference has 0.1271 and -0.6665.
        "Paire d'as : séparez toujours.",
    ]


def stands_on_aces(session, shown):
    return (
        Move.STAND
        if plain(shown[-1].prompt) == "Paire d'as contre l'as"
        else perfect(session, shown)
    )


def test_a_cell_is_known_only_after_another_day():
    mastery, cell = Mastery(), Situation("hard 12", 2)
    levels = []
    for right, day in [(True, 1), (True, 1), (True, 2), (False, 3), (True, 3)]:
        mastery.mark(cell, right, day)
        levels.append(mastery.level(cell))
    assert levels == ["learning", "learning", "known", "missed", "learning"]


def test_a_cell_answered_under_a_wrong_clock_is_still_revised():
    mastery, cell = Mastery(), Situation("hard 12", 2)
    mastery.mark(cell, True, today=9000)
    assert mastery.is_due(cell, today=100)


def test_weak_and_frequent_cells_come_more_often(learner):
    assert interest(VEGAS, Situation("hard 13", 10)) > 2 * interest(VEGAS, Situation("hard 5", 7))
    session = learner.open()
    missed = set(asked(learner.train(session, "chart", wrongly)))
    learner.day += 1
    assert len(missed & set(asked(learner.train(learner.open(), "chart")))) >= len(missed) * 2 / 3


def test_a_real_mistake_comes_back_with_its_cards_until_it_is_mended(learner):
    played = CasinoTable(FRANCE)
    played.deal_practice([2, 10, 3, 6], Chance(""))
    played.play(Move.HIT, Move.STAND)
    review, journal = Review(FRANCE), with_round([], played)
    finish(review.read(journal, lambda done: None))
    Stored(FRANCE, learner.storage).journal.save(review.annotate(journal))
    session = learner.open("?rules=france")
    steps = [step for _ in range(5) for step, _ in learner.train(session, "chart")]
    real = [(plain(step.prompt), step.hands) for step in steps if len(step.hands[0]) == 3]
    assert real == [("Votre erreur à la table : 11 dur en 3 cartes contre 10", [[2, 3, 6]])] * 2


@pytest.mark.parametrize(
    ("address", "stack", "cards", "moves", "rule"),
    [
        ("?rules=france", 10, [5, 6, 19], "stand", "11 dur, à court de jetons : tirez toujours."),
        (
            "?rules=france&surrender=1",
            1000,
            [10, 1, 6],
            "decline stand",
            "16 dur : restez contre 2 à 6 ; abandonnez contre 9 et 10 ; sinon tirez.",
        ),
    ],
)
def test_a_real_mistakes_rule_is_true_of_its_whole_row(learner, address, stack, cards, moves, rule):
    rules = learner.open(address).rules
    played = CasinoTable(rules)
    played.stack = stack
    played.deal_practice(cards, Chance(""))
    played.play(*map(Move, moves.split()))
    review, journal = Review(rules), with_round([], played)
    finish(review.read(journal, lambda done: None))
    Stored(rules, learner.storage).journal.save(review.annotate(journal))
    session = learner.open(address)
    steps = (step for _ in range(5) for step, _ in learner.train(session, "hard"))
    real = next(step for step in steps if plain(step.prompt).startswith("Votre erreur"))
    assert plain(real.mark("stand").lines[1]).replace("\u202f", " ") == rule


@pytest.mark.parametrize("exercise", ["values", "running", "true"])
@pytest.mark.parametrize("address", ["", "?rules=vegas&decks=1", "?rules=vegas&decks=8"])
def test_counting_right_scores_full_marks_and_counting_wrong_none(learner, exercise, address):
    session = learner.open(address)
    learner.train(session, exercise, wrongly)
    assert (session.result.right, session.is_passed(exercise)) == (0, False)
    learner.train(session, exercise)
    assert (session.result.right, session.is_record) == (PATH[exercise], True)
    recent = learner.open(address).scores(exercise).recent
    assert [each.right for each in recent] == [
        0,
        PATH[exercise],
    ]


def test_flashed_cards_go_by_themselves_and_each_speed_has_its_best(learner):
    session = learner.open()
    session.choose_speed("fast")
    learner.train(session, "running")
    assert session.result[1:] == (5, 5, 42)  # 63 cards at half a second, and five answers.
    session.choose_speed("own")
    assert (session.scores("running"), session.is_passed("running")) == (None, True)


def test_departures_ask_both_sides_of_each_index_and_always_insurance(learner):
    session, sides = learner.open("?rules=vegas&surrender=0"), Counter()
    for _ in range(3):
        scored = learner.train(session, "departures", by_the_chart)
        sides.update(marking.right for _, marking in scored)
        [(count, answer)] = [(s.plate[1], m.answer) for s, m in scored if Move.INSURE in s.choices]
        assert answer == ("insure" if count > 3 else "decline")
    assert min(sides[True], sides[False]) >= 10


def test_where_sixteen_surrenders_it_is_also_asked_with_three_cards(learner):
    session = learner.open()
    scored = [each for _ in range(6) for each in learner.train(session, "departures", by_the_chart)]
    sixteens = [(s, m) for s, m in scored if plain(s.prompt) == "16 dur en 3 cartes contre 10"]
    assert sixteens
    for step, marking in sixteens:
        assert (sum(map(value, step.hands[0])), step.choices) == (16, ("stand", "hit"))
        assert marking.answer == ("stand" if step.plate[1] > 0 else "hit")


def test_todays_session_and_the_days_in_a_row(learner):
    session = learner.open()
    assert session.plan == {"chart": False, "hard": False, "values": False}
    while exercise := session.next_in_plan:
        learner.train(session, exercise)
    assert [*session.plan.values()] == [True] * 3
    learner.day += 1
    assert [*session.plan.items()][::2] == [("chart", False), ("running", False)]
    learner.train(session, "values")
    assert [session.results.streak_on(learner.day + later) for later in (0, 1, 2)] == [2, 2, 0]


def test_a_new_visitor_starts_at_a_casino_table_unless_they_come_from_the_classic_one(learner):
    assert (learner.open("").rules, learner.open("?rules=classic").rules) == (FRANCE, None)
    table.BlackjackSession(learner.visit(), Link("")).play(Move.HIT)
    assert learner.open("").rules is None


def test_an_index_is_a_whole_number_until_its_details_are_asked_for():
    indices = Indices([-0.4, 3.9], [Move.HIT, Move.STAND, Move.DOUBLE])
    assert plain(wording.count_rule(indices)) == "restez dès 0, doublez dès +4 ; sinon tirez"
    assert "dès −0,4, doublez dès +3,9" in plain(wording.count_rule(indices, is_exact=True))


def test_the_table_is_the_links_or_else_the_last_one_chosen_or_played(learner):
    table.BlackjackSession(learner.visit(), Link("")).sit(Rules(decks=2))
    session = learner.open("")
    assert session.rules == session.tables[-1] == Rules(decks=2)
    session.choose_table(VEGAS)
    assert (learner.open("").rules, learner.open("?rules=france").rules) == (VEGAS, FRANCE)
    table.BlackjackSession(learner.visit(), Link("")).deal()
    assert learner.open("").rules == Rules(decks=2)


def test_a_second_answer_and_an_unfinished_exercise_count_for_nothing(learner):
    session = learner.open()
    session.open("chart")
    for choice in session.run.step.choices:
        session.run.choose(choice)
    assert len(session.run.marks) == 1
    session.leave()
    assert (session.visit.timer.action, session.scores("chart")) == (None, None)
    assert len(session.mastery.boxes) == 1


def test_two_tabs_keep_each_others_progress(learner):
    first, second = learner.open(), learner.open()
    learner.train(first, "soft")
    learner.train(second, "pair")
    assert {cell.row[:4] for cell in first.mastery.boxes} == {"soft", "pair"}
    assert first.scores("pair") and second.scores("soft")


@pytest.mark.parametrize(
    ("key", "change"),
    [
        ("blackjack.training", {"speed": "warp"}),
        ("blackjack.training", {"scores": {"true": {"best": [1, 3, 2, 1], "recent": []}}}),
        ("blackjack.training.vegas", {"cells": {"hard 99/2": [1, 1]}}),
        ("blackjack.training.vegas", {"cells": {"hard 9/2": [6, 1]}}),
    ],
)
def test_damaged_progress_is_set_aside(learner, key, change):
    learner.train(learner.open(), "chart")
    forged = saves.dump(1, saves.parse(learner.storage.get(key), 1) | change)
    learner.storage.put(key, forged)
    learner.train(learner.open(), "chart")
    assert (learner.storage.get(key), learner.storage.warnings[0]) == (forged, DAMAGED)


@pytest.mark.parametrize("exercise", ["true", "departures"])
def test_each_size_of_shoe_has_its_own_record(learner, exercise):
    learner.train(learner.open(), exercise, wrongly)
    learner.train(learner.open("?rules=vegas&decks=1"), exercise)
    assert len(learner.open().scores(exercise).recent) == 1
    assert learner.open("?rules=vegas&decks=2").scores(exercise) is None


@pytest.mark.parametrize("last", [perfect, wrongly])
def test_an_exercise_left_after_its_last_answer_keeps_its_score(learner, last):
    session = learner.open()
    session.open("chart")
    for _ in range(HANDS - 1):
        session.run.choose(perfect(session, [session.run.step]))
        session.visit.timer.ring()
    session.run.choose(last(session, [session.run.step]))
    [result] = learner.open().scores("chart").recent
    assert (result.right, session.screen) == (HANDS - (last is wrongly), Screen.RUN)


@pytest.mark.parametrize(
    ("keys", "answer"),
    [("- 5", "-5"), ("1 2", "12"), ("+ 0 3", "3"), ("4 - 7 Backspace 2", "-2"), ("-", NEXT)],
)
def test_a_count_is_answered_as_it_was_typed(learner, keys, answer):
    session = learner.open()
    session.open("running")
    session.start()
    while session.run.step.mark is None:
        session.run.choose(NEXT)
    for key in keys.split():
        learner.time += 5000
        session.run.type(key)
    session.run.submit()
    assert (session.run.choice, len(session.run.marks)) == (answer, answer != NEXT)


def after_a_mistake(learner):
    """Stands on 11 in three cards, and leaves while the bank draws."""
    learner.storage.put("blackjack.table.france", table_version_1([2, 10, 3, 6], 1000))
    tab = table.BlackjackSession(learner.visit(), Link("?rules=france"))
    tab.deal()
    tab.play(Move.HIT)
    tab.play(Move.STAND)
    assert tab.scene.phase == "bank"
    return tab


def real_hands(learner):
    session = learner.open("?rules=france")
    steps = [step for _ in range(5) for step, _ in learner.train(session, "chart")]
    return [step.hands[0] for step in steps if plain(step.prompt).startswith("Votre erreur")]


def test_a_mistake_reaches_the_training_though_its_page_was_left(learner):
    after_a_mistake(learner)
    assert real_hands(learner) == [[2, 3, 6]] * 2


def drilled(tab, rounds):
    """Plays the table's drill by the chart, and gives the hands that it dealt."""
    drill, hands = TableDrill(tab), []
    tab.watchers.append(lambda: (work := drill.follow()) and finish(work))
    for _ in range(rounds):
        finish(drill.deal())
        round = tab.scene.round
        hands.append([*round.hand.cards])
        values = sorted(map(value, round.hand.cards))
        tab.play(chart_for(FRANCE).move(FRANCE, values, value(round.bank[0]), round.legal_moves))
    return hands


def test_the_tables_drill_and_the_training_share_one_schedule(learner):
    tab = after_a_mistake(learner)
    chips, hands = tab.table.chips, drilled(tab, 3)
    assert (hands[0], hands.count([2, 3, 6])) == ([2, 3, 6], 1)
    assert len(learner.open("?rules=france").mastery.boxes) == 2
    assert real_hands(learner) == [[2, 3, 6]]  # Its second right answer.
    tab = table.BlackjackSession(learner.visit(), Link(""))
    assert (tab.table.chips, [2, 3, 6] in drilled(tab, 5)) == (chips, False)


def test_a_drills_question_survives_a_reload_and_is_marked_once(learner):
    tab = after_a_mistake(learner)
    finish(TableDrill(tab).deal())
    for answered in (False, True):
        tab = table.BlackjackSession(learner.visit(tab.visit), Link("?rules=france"))
        drill = TableDrill(tab)
        assert (tab.is_drilling, drill.follow()) == (True, None)
        if not answered:
            assert tab.scene.player == [2, 3, 6]
            tab.play(Move.HIT)
            finish(drill.follow())
    assert learner.open("?rules=france").mastery.mended == {"hard 11/10/3": 1}
