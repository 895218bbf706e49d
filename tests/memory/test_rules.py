from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.decks.deck import Deck, Face
from tapis.links import Link
from tapis.memory.game import Game, deal
from tapis.memory.grid import FULL_GRIDS, columns_for, neighbour
from tapis.memory.rules import FACE_UP, REMOVED, Memory, Result
from tapis.memory.settings import Settings, link_settings
from tests.reference.memory_deals import DEALS


def played(game, *cards):
    for card in cards:
        game.turn_card(card)
    return game


def test_the_original_deal_has_ten_motifs_twice():
    assert Counter(deal("any", Settings()).rules.motifs_cartes) == dict.fromkeys(range(1, 11), 2)


@pytest.mark.parametrize(("address", "cards"), DEALS.items())
def test_shared_deals_never_change(address, cards):
    link = Link(address)
    assert deal(link.values["deal"], link_settings(link) or Settings()).rules.motifs_cartes == cards


def test_a_pair_leaves_and_a_miss_turns_back():
    game = played(Memory([1, 2, 2, 1]), 0, 1)
    assert (game.etats_cartes, game.cartes_retournees) == ([1, 1, 0, 0], [0, 1])
    game.end_pause()
    assert (game.etats_cartes, game.cartes_retournees) == ([0, 0, 0, 0], [])
    played(game, 1, 2).end_pause()
    assert (game.etats_cartes, game.nb_paires_trouvees, game.moves) == ([0, -1, -1, 0], 1, 2)


def test_the_same_card_twice_or_a_removed_one_counts_nothing():
    game = played(Memory([1, 2, 2, 1, 3, 3]), 1, 2, 0)
    assert [game.turn_card(card) for card in (0, 1)] == [Result.NOTHING] * 2
    assert (game.cartes_retournees, game.moves) == ([0], 1)
    assert played(game, 4, 1).is_paused()


def test_a_click_during_the_pause_starts_the_next_move():
    assert played(Memory([1, 2, 2, 1]), 0, 1, 2).etats_cartes == [0, 0, 1, 0]
    assert played(Memory([1, 2, 2, 1]), 0, 1, 0).etats_cartes == [1, 0, 0, 0]


@given(st.text(max_size=3), st.lists(st.none() | st.integers(0, 7), max_size=80), st.integers(1, 4))
def test_the_state_stays_sound_whatever_is_clicked(seed, clicks, players):
    game = deal(seed, Settings(pairs=4, players=players))
    rules = game.rules
    for card in clicks:
        rules.end_pause() if card is None else game.turn_card(card)
        up = [n for n, state in enumerate(rules.etats_cartes) if state == FACE_UP]
        gone = Counter(
            m for m, s in zip(rules.motifs_cartes, rules.etats_cartes, strict=True) if s == REMOVED
        )
        assert sorted(rules.cartes_retournees) == up
        assert len(up) <= 2
        assert set(gone.values()) <= {2}
        assert sum(game.scores) == rules.nb_paires_trouvees == len(gone) + rules.shows_a_pair()
        assert rules.moves == len(game.turned) // 2


@pytest.mark.parametrize(
    ("cards", "scores", "outcome"),
    [
        ([0, 1, 2, 3, 4, 5, 6, 7], [4, 0], "win"),
        ([0, 1, 2, 3, 4, 6, 4, 5, 6, 7], [2, 2], "tie"),
        ([0, 2, 0, 1, 2, 3, 4, 5, 6, 7], [0, 4], "loss"),
    ],
)
def test_a_pair_plays_again_and_a_miss_passes_the_turn(cards, scores, outcome):
    game = played(Game("", Settings(pairs=4, players=2), [1, 1, 2, 2, 3, 3, 4, 4]), *cards)
    assert game.outcome is None
    game.rules.end_pause()
    assert (game.scores, game.outcome) == (scores, outcome)


def test_a_large_deck_deals_a_sample_and_a_small_one_a_small_table():
    deck = Deck("", tuple((Face(str(n)), Face(f"={n}")) for n in range(40)))
    assert deal("a", Settings(), deck).pairs == 10
    assert set(deal("a", Settings(), deck).deck.pairs) != set(
        deal("b", Settings(), deck).deck.pairs
    )
    assert deal("a", Settings(), Deck("", deck.pairs[:3])).pairs == 3


@pytest.mark.parametrize("pairs", range(2, 33))
@pytest.mark.parametrize("room", [(340, 420), (950, 620), (440, 300)])
def test_every_size_is_laid_out_neatly(pairs, room):
    columns = columns_for(pairs, *room)
    gaps = -2 * pairs % columns
    assert gaps == 0 if pairs in FULL_GRIDS else gaps < columns - 1
    rows = (2 * pairs + gaps) / columns
    card = min(room[0] / columns, room[1] / rows)
    assert 2 * pairs * card**2 > 0.45 * room[0] * room[1]


def test_keys_stop_at_the_edges():
    keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]
    assert [neighbour(0, key, 14, 4) for key in keys] == [0, 1, 0, 4, 0, 3]
    assert [neighbour(11, key, 14, 4) for key in keys] == [10, 11, 7, 13, 8, 11]
    assert [neighbour(12, key, 14, 4) for key in keys] == [12, 13, 8, 12, 12, 13]
    assert neighbour(5, "End", 14, 4, whole_table=True) == 13
