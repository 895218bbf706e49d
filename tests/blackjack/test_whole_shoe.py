"""A whole shoe: its seats, its four grades, its pause, and the mistakes that come back."""

from math import floor, trunc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis import saves
from tapis.blackjack.cards import DECK, value
from tapis.blackjack.casino import CasinoRound, is_blackjack, is_soft, total
from tapis.blackjack.moves import Move
from tapis.blackjack.odds.charts import chart_for, offered_rules
from tapis.blackjack.odds.indices import Indices
from tapis.blackjack.review import Situation
from tapis.blackjack.rules import PAYS, PRESETS
from tapis.blackjack.shoe import behind_cut_card, tag
from tapis.blackjack.training import joins
from tapis.blackjack.training.seats import Seats
from tapis.blackjack.training.session import Screen, TrainingSession
from tapis.blackjack.training.shoe_grading import Count, Decision, mark_bet, mark_true
from tapis.blackjack.training.shoe_saves import missed_at
from tapis.blackjack.training.steps import NEXT
from tapis.chance import Chance
from tapis.links import Link
from tapis.slots import DAMAGED
from tests.visits import Browser

VEGAS = PRESETS["vegas"]
KEY = "blackjack.counted.vegas"


@settings(max_examples=150)
@given(st.sampled_from([*offered_rules()]), st.integers(1, 5), st.integers(), st.booleans())
def test_seats_share_one_shoe_and_one_bank(rules, count, seed, has_pairs):
    chance = Chance(str(seed))
    cards = chance.shuffled([1, 8, 8, 10] * 50 if has_pairs else [*DECK] * 4)
    seats = Seats(rules, cards, 7, count)
    for seat in range(count):
        if Move.INSURE in seats.games[seat].legal_moves:
            seats.play(seat, chance.pick(seats.games[seat].legal_moves))
    for seat in range(count):
        while moves := seats.games[seat].legal_moves:
            seats.play(seat, chance.pick(moves))
    assert sorted(seats.face_up) == sorted(cards[7 : seats.used])
    bank = seats.bank
    assert total(bank[:-1]) < 17 + (rules.h17 and is_soft(bank[:-1]))
    for game in seats.games:
        net = 2 * game.insurance if is_blackjack(bank) else -game.insurance
        for hand in game.hands:
            mine = total(hand.cards)
            if Move.SURRENDER in game.moves:
                net -= 5
            elif game.has_blackjack:
                net += PAYS[rules.pays] * (not is_blackjack(bank))
            elif mine > 21 or is_blackjack(bank):
                net -= hand.stake
            else:
                assert total(bank) >= 17
                net += hand.stake * (
                    total(bank) > 21 or (mine > total(bank)) - (mine < total(bank))
                )
        assert game.net == net


class Counter:
    """Knows only what it is shown."""

    def __init__(self, address="?rules=vegas", others=2, speed="own", browser=None):
        self.browser, self.address = browser or Browser(), address
        self.running, self.on_table, self.seen, self.shown = 0, [], 0, []
        self.reload()
        self.session.choose_habits(others=others)
        self.session.choose_speed(speed)
        self.session.start()

    def reload(self):
        self.session = TrainingSession(self.browser.visit(), Link(self.address), lambda: 100)
        self.session.open("table")

    def look(self):
        step = self.session.run.step
        hands = [step.bank, *step.hands, *(hand for seat in step.others for hand in seat)]
        if not step.hands:
            self.running += sum(map(tag, self.on_table))
            self.seen += len(self.on_table)
        self.on_table = [card for hand in hands for card in hand if card]
        self.shown.append(step)
        return step

    def right(self, step):
        shoe, rules = self.session.run.shoe, self.session.casino
        running = self.running + sum(map(tag, self.on_table))
        true = floor(running * 52 / (len(shoe.cards) - self.seen - len(self.on_table)))
        if step.is_bet:
            return str(10 * shoe.habits.ramp[min(max(true, 1), 4) - 1])
        if not step.hands:
            return str(true if "réel" in step.prompt() else running)
        hand = [*map(value, step.hands[step.active or 0])]
        if Move.INSURE in step.choices:
            return (
                Move.INSURE
                if true >= round(*shoe.indices["insurance", 1, 0, False].counts)
                else Move.DECLINE
            )
        is_pair = Move.SPLIT in step.choices and hand[0] != 5
        row = (
            f"pair {hand[0]}" if is_pair else f"{'soft' if is_soft(hand) else 'hard'} {total(hand)}"
        )
        up = value(step.bank[0])
        for size in [0] if Move.SURRENDER in step.choices else [3, 0]:
            if indices := shoe.indices.get(Situation(row, up, size)):
                if (move := indices.in_whole_counts().move_at(true)) in step.choices:
                    return move
                break
        return chart_for(rules).move(rules, hand, up, step.choices)

    def play(self, answer=None, steps=10_000):
        session = self.session
        while session.screen is Screen.RUN and (steps := steps - 1):
            run, step = session.run, self.look()
            if run.marking and not run.marking.right:
                run.go_on()
            elif session.visit.timer.action:
                session.visit.timer.ring()
            else:
                run.choose((answer or Counter.right)(self, step) if step.mark else NEXT)
        return self


def always_stands(counter, step):
    return Move.STAND if Move.STAND in step.choices else counter.right(step)


@pytest.mark.parametrize(
    ("address", "others", "speed"),
    [
        ("?rules=vegas", 0, "own"),
        ("?rules=vegas", 4, "fast"),
        ("", 2, "slow"),
        ("?rules=vegas&decks=1", 4, "own"),
    ],
)
def test_a_counter_who_sees_only_the_table_is_faultless_down_to_the_cut_card(
    address, others, speed
):
    counter = Counter(address, others, speed).play()
    session, decks = counter.session, counter.session.casino.decks
    assert session.result[1:3] == (100, 100) and session.is_passed("table")
    assert 52 * decks - counter.seen < behind_cut_card(decks)
    assert counter.shown[-1].tray == (counter.seen / 52, decks)
    assert max(len(step.others) for step in counter.shown) == others
    assert session.run.grades["bets"][1] == counter.shown[-1].round
    fresh = [card for step in counter.shown for card in step.fresh]
    assert sorted(fresh) == (
        [] if speed == "own" else sorted(session.run.shoe.cards[: counter.seen])
    )


def test_the_four_grades_are_apart_and_each_mistake_can_be_seen_again():
    def loses_count(counter, step):
        return step.choices[0] if not (step.hands or step.is_bet) else counter.right(step)

    session = Counter().play(loses_count).session
    (right, asked), *others = session.run.grades.values()
    assert right == 0 < asked and all(right == asked for right, asked in others)
    assert not session.is_passed("table")

    counter = Counter().play(always_stands)
    assert {each.marking.part for each in counter.session.run.mistakes} <= {"plays", "departures"}
    counter.reload()
    session = counter.session
    session.resume()
    for number, (step, choice, marking) in enumerate(session.run.mistakes):
        session.show_mistake(number)
        assert (session.screen, session.run.step, session.run.marking) == ("run", step, marking)
        assert choice == Move.STAND != marking.answer
        session.leave() if number % 2 else session.run.go_on()
        assert session.screen is Screen.RESULT
    assert number > 1 and len(session.scores("table").recent) == 1


@pytest.mark.parametrize("running", range(-14, 15))
def test_any_usual_rounding_is_right_and_nothing_far_from_it(running):
    count = Count(running, unseen=146, decks=6)  # 2.8 decks.
    for left in (2.5, 146 / 52, 3):
        for true in (floor(running / left), trunc(running / left), round(running / left)):
            assert mark_true(count, str(true)).right
            assert mark_bet(count, (1, 2, 3, 4, 5, 6), str(10 * max(true, 1))).right
    assert not mark_true(count, str(count.true + 3)).right
    assert mark_bet(count, (1, 2), "10").right == (running < 6)
    assert mark_bet(count, (1, 2), "20").right == (running > 3)


@pytest.mark.parametrize(
    ("cards", "running", "move", "marked"),
    [
        ([4, 5, 6, 9], 0, "stand", ("plays", False)),
        ([10, 2, 15, 9], 0, "hit", ("plays", True)),
        ([10, 2, 15, 9], 0, "stand", ("departures", False)),
        ([10, 2, 15, 9], 8, "stand", ("departures", True)),  # +2.7 may be read as +3...
        ([10, 2, 15, 9], 8, "hit", ("plays", True)),  # ...or as +2.
        ([10, 2, 15, 9], 12, "hit", ("departures", False)),
        ([10, 2, 15, 9], 0, "double", ("plays", False)),
    ],
)
def test_a_move_is_graded_as_a_play_or_as_a_departure(cards, running, move, marked):
    known = {Situation("hard 12", 2): Indices([3.2], [Move.HIT, Move.STAND])}
    marking = Decision(CasinoRound(VEGAS, cards), Count(running, 156, 6), known).mark(move)
    assert (marking.part, marking.right) == marked


@pytest.mark.parametrize("speed", ["own", "fast"])
def test_a_reload_at_any_step_changes_nothing(speed):
    whole = Counter("?rules=vegas&decks=2", speed=speed).play(always_stands)
    counter = Counter("?rules=vegas&decks=2", speed=speed)
    while counter.play(always_stands, steps=6).session.screen is Screen.RUN:
        run = counter.session.run
        assert counter.session.address.endswith("&exercise=table")
        counter.reload()
        assert counter.session.is_paused
        counter.session.resume()
        if not (run.marking and run.marking.right):
            assert counter.session.run.step[3:8] == run.step[3:8]
            assert counter.session.run.choice == run.choice or not run.marking
    assert counter.session.run.marks == whole.session.run.marks
    assert len(counter.session.scores("table").recent) == 1
    rules = whole.session.rules
    assert len(missed_at(rules, counter.browser.storage)) == len(whole.session.run.mistakes)


def test_cards_stop_for_a_pause_a_hidden_tab_and_another_tab():
    counter = Counter(speed="fast").play(steps=6)
    first = counter.session
    for stop in (first.pause, lambda: first.set_visible(False)):
        step = first.run.step
        stop()
        assert (first.is_paused, first.screen, first.visit.timer.action) == (True, "lesson", None)
        first.resume()
        assert first.run.step is step and first.visit.timer.wait == 500
    counter.reload()
    counter.session.resume()
    counter.play(steps=20)
    first.follow_other_tabs()
    assert first.screen is Screen.LESSON
    first.resume()
    assert first.run.shoe.step >= counter.session.run.shoe.step > 20


def test_a_paused_shoe_stays_until_another_is_started():
    session = Counter().play(steps=9).session
    id = session.run.shoe.id
    session.open("table", wants_new_shoe=True)
    assert (session.is_paused, session.shoes.saved.id) == (False, id)
    session.start()
    assert session.shoes.saved.id != id


def test_mistakes_of_play_return_in_the_exercises():
    def never_departs(counter, step):
        if Move.STAND not in step.choices or step.active is not None:
            return counter.right(step)
        return Move.HIT if total(step.hands[0]) in (12, 13) else Move.STAND

    browser = Browser()
    for _ in range(3):
        session = Counter(others=0, browser=browser).play(never_departs).session
    missed = missed_at(VEGAS, browser.storage)
    session.open("chart")
    hands = [each.replay.round(VEGAS).hand.cards for each in missed if not each.departure]
    assert session.run.step.prompt().startswith("Votre erreur")
    assert session.run.step.hands[0] in hands

    cell = [each.departure for each in missed if each.departure][-1]
    session.open("departures")
    session.start()
    asked = []
    for _ in range(7):
        step = session.run.step
        asked.append((total(step.hands[0]), value(step.bank[0])))
        session.run.choose(step.choices[0])
        session.visit.timer.ring() if session.run.marking.right else session.run.go_on()
    assert (int(cell.row.split()[1]), cell.up) in asked


def test_two_copies_join_to_the_further_shoe_and_every_misplayed_hand():
    counter, other = Counter(), Counter(others=0).play(always_stands).browser.storage
    storage, missed = counter.browser.storage, "blackjack.misplayed.vegas"
    early, late = (
        saves.parse(counter.play(always_stands, 60).browser.storage.get(KEY), 1) for _ in "ab"
    )
    assert joins.shoes(late, early) == joins.shoes(early, late) == late != early
    mine, theirs = (saves.parse(each.get(missed), 1) for each in (storage, other))
    ids = {hand["id"] for hand in mine["hands"] + theirs["hands"]}
    assert [hand["id"] for hand in joins.misplayed(mine, theirs)["hands"]] == sorted(ids)[-40:]


@pytest.mark.parametrize("change", [{"cards": [1, 2]}, {"habits": {}}, {"indices": [[1]]}])
def test_a_damaged_shoe_is_set_aside(change):
    counter = Counter().play(steps=9)
    storage = counter.browser.storage
    storage.put(KEY, saves.dump(1, saves.parse(storage.get(KEY), 1) | change))
    counter.reload()
    assert (counter.session.is_paused, storage.warnings[0]) == (False, DAMAGED)


@pytest.mark.parametrize("change", [{"answers": ["split"] * 9}, {"step": 10**6}, {"is_over": True}])
def test_a_shoe_with_impossible_answers_goes_on_from_the_last_sound_one(change):
    counter = Counter().play(steps=9)
    storage = counter.browser.storage
    storage.put(KEY, saves.dump(1, saves.parse(storage.get(KEY), 1) | change))
    counter.reload()
    counter.session.resume()
    assert counter.play(lambda _, step: step.choices[0]).session.result
