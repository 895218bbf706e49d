from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapis import saves
from tapis.links import Link
from tapis.memory.game import deal, read_game, write_game
from tapis.memory.records import RECENT_GAMES, Records, Score, read_records, write_records
from tapis.memory.saved_games import Entry, adding, read_games, to_resume, write_games
from tapis.memory.settings import Options, Settings, link_settings, read_options, read_settings
from tests.damage import damaged, stored
from tests.memory.support import GAMES_1

SETTINGS_1 = '{"version":1,"pairs":6,"theme":"animals","players":3,"computer":null}'
OPTIONS_1 = """{"version":1,"pause":0,"preview":true,"keep_pairs":false,"hide_clock":true,
"sounds":false}"""
RECORDS_1 = """{"version":1,"best":[{"pairs":10,"moves":17,"seconds":61,"perfect":15}],
"recent":[{"pairs":10,"moves":20,"seconds":75,"perfect":16}]}"""
FORMATS = [
    (GAMES_1, read_games, write_games),
    (SETTINGS_1, read_settings, Settings._asdict),
    (OPTIONS_1, read_options, Options._asdict),
    (RECORDS_1, read_records, write_records),
]


def test_version_1_opens_whole():
    first, second = (entry.game for entry in read_games(saves.parse(GAMES_1, 1)))
    assert first.rules.etats_cartes == [1, 1, -1, -1, 0, 0]
    assert (first.scores, first.computer_to_play, first.seconds) == ([1, 0], True, 4.5)
    assert (second.rules.etats_cartes, second.helped) == ([0, -1, -1, 0], True)
    for source, read, write in FORMATS:
        data = saves.parse(source, 1)
        added = {"vibrates": True} if source is OPTIONS_1 else {}
        added |= {"played": 1} if source is RECORDS_1 else {}
        if source is GAMES_1:
            added = {"games": [game | {"door": "memory"} for game in data["games"]]}
        assert stored({"version": 1, **write(read(data))}) == data | added


@settings(max_examples=400)
@given(st.sampled_from(FORMATS), st.data())
def test_a_damaged_save_gives_a_sound_value_or_a_refusal(form, data):
    source, read, write = form
    with suppress(saves.Damaged):
        written = stored(write(read(damaged(saves.parse(source, 1), data))))
        assert stored(write(read(written))) == written


@pytest.mark.parametrize(
    "change",
    [
        {"cards": [1, 1, 1, 1, 2, 2]},
        {"cards": [1, 1, 2, 2, 33, 33]},
        {"turned": [0, 0]},
        {"turned": [6]},
    ],
)
def test_a_game_that_could_not_be_played_is_refused(change):
    with pytest.raises(saves.Damaged):
        read_game(write_game(deal("a", Settings(pairs=3))) | change)


@given(st.lists(st.none() | st.integers(0, 11), max_size=40), st.sampled_from(["easy", "hard"]))
def test_a_save_resumes_exactly(clicks, level):
    game = deal("seed", Settings(pairs=6, computer=level))
    for card in clicks:
        game.rules.end_pause() if card is None else game.turn_card(card)
    resumed = read_game(stored(write_game(game)))
    assert vars(resumed.rules) == vars(game.rules)
    assert (resumed.scores, resumed.seat) == (game.scores, game.seat)
    if game.computer_to_play and not game.rules.is_paused():
        assert resumed.computer_card() == game.computer_card()


def test_each_tab_and_each_link_finds_its_own_game():
    one, two = (Entry(tab, link, deal(tab, Settings())) for tab, link in [("1", "?a"), ("2", "")])
    saved = adding(adding((), one), two)
    assert to_resume(saved, "1", "?a") is one
    assert to_resume(saved, "new", "?a") is one
    assert to_resume(saved, "new", "") is two
    assert to_resume(saved, "1", "?b") is None
    assert adding(saved, one._replace(tab="new")) == (two, one._replace(tab="new"))


def test_links_neither_hide_nor_push_out_a_game_under_way():
    mine = Entry("mine", "", deal("mine", Settings()))
    mine.game.turn_card(0)
    saved = adding((), mine)
    for tab in "abcdefgh":
        visit = Entry(tab, f"?{tab}", deal(tab, Settings(pairs=2)))
        if tab in "bcf":  # Played to its end. The others are left untouched.
            for card in sorted(range(4), key=visit.game.rules.motifs_cartes.__getitem__):
                visit.game.turn_card(card)
            visit.game.rules.end_pause()
            assert visit.game.rules.is_over()
        saved = adding(saved, visit)
        assert to_resume(saved, "new", "") is mine
    assert [entry.tab for entry in saved] == ["mine", "d", "e", "f", "g", "h"]
    assert to_resume(saved[1:], "new", "") is None


def test_records_keep_the_best_of_each_size_and_the_latest_games():
    records = Records()
    for moves in [18, 16, *[30] * 30]:
        records = records.adding(Score(10, moves, 60, 15)).adding(Score(2, moves, 60, 3))
    assert [(score.pairs, score.moves) for score in records.best] == [(2, 16), (10, 16)]
    assert len(records.recent) == RECENT_GAMES


values = st.text(max_size=4) | st.sampled_from(["2", "4", "33", "-1", "٣", "easy", "Animals"])


@given(st.dictionaries(st.sampled_from(Settings._fields), values))
def test_each_value_of_a_link_is_used_or_reported(asked):
    link = Link("")
    link.values = asked
    chosen = read_settings((link_settings(link) or Settings())._asdict())
    for name, value in asked.items():
        used = str(getattr(chosen, name)) == value.strip().lower()
        against_computer = name == "players" and chosen.computer and value.strip() == "2"
        assert bool(used or against_computer) != (f"{name}={value}" in link.ignored)
