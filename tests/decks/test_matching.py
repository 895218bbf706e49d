"""Only a pair of the list scores, no true pair is refused, and a game can always be finished."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis import saves
from tapis.chance import Chance
from tapis.decks.deck import Deck, Face
from tapis.memory.game import Game, deal, read_game, write_game
from tapis.memory.matching import Matching, clash
from tapis.memory.rules import FACE_DOWN
from tapis.memory.settings import Settings


def deck_of(*lines, **fields):
    return Deck("", tuple(tuple(map(Face, line.split(";"))) for line in lines), **fields)


def wrong_answers(game, deck):
    listed = {frozenset(pair) for pair in deck.pairs}
    faces = game.matching.faces
    return [
        (faces[a - 1].text, faces[b - 1].text)
        for a, b in combinations(game.rules.motifs_cartes, 2)
        if game.rules.is_pair(a, b) != (frozenset((faces[a - 1], faces[b - 1])) in listed)
    ]


def finish(game, chance):
    motifs = game.rules.motifs_cartes
    while left := [n for n, state in enumerate(game.rules.etats_cartes) if state == FACE_DOWN]:
        first = chance.pick(left)
        mates = [n for n in left if n != first and game.rules.is_pair(motifs[first], motifs[n])]
        game.turn_card(first)
        game.turn_card(chance.pick(mates))
        game.rules.end_pause()
    return game.rules.is_over()


def released_deal(seed, pairs, deck):
    """How release 1.0.0 dealt a deck."""
    chance = Chance(seed)
    table = Deck("", tuple(chance.shuffled(deck.pairs)[:pairs]))
    motifs = chance.shuffled(Matching(list(table.pairs)).motifs)
    return Game(seed, Settings(pairs), motifs, table)


FLY = deck_of("voler;fly", "voler;steal", "mouche;fly")
DOUBLES = deck_of("1;2", "2;4", "4;8", "8;16")
TRIANGLE = deck_of("a;b", "b;c", "c;a")


@pytest.mark.parametrize("deck", [FLY, DOUBLES, TRIANGLE])
@pytest.mark.parametrize("pairs", [2, 10])
def test_pairs_that_clash_are_not_dealt_together_but_each_gets_its_turn(deck, pairs):
    games = [deal(str(seed), Settings(pairs), deck) for seed in range(40)]
    assert [wrong for game in games for wrong in wrong_answers(game, deck)] == []
    assert {pair for game in games for pair in game.deck.pairs} == set(deck.pairs)


def test_a_clash_is_named_and_shared_answers_are_none():
    assert {face.text for face in clash(FLY)} == {"mouche", "steal"}
    for deck in (deck_of("2+2;4", "1+3;4"), deck_of("a;x", "a;y", "b;x", "b;y", "c;c", "c;d")):
        assert clash(deck) is None
        assert deal("any", Settings(), deck).pairs == len(deck.pairs)


faces = st.sampled_from("abcdefg").map(Face)


@given(st.lists(st.tuples(faces, faces), min_size=2, max_size=9), st.integers(2, 9), st.text("ab"))
def test_any_deck_deals_a_fair_game_and_a_fair_released_deal_keeps_its_cards(pairs, size, seed):
    deck = Deck("", tuple(pairs))
    game, released = deal(seed, Settings(size), deck), released_deal(seed, size, deck)
    assert wrong_answers(game, deck) == []
    if not wrong_answers(released, deck):
        assert write_game(game) == write_game(released)
    assert bool(clash(deck)) == bool(wrong_answers(released_deal(seed, 9, deck), deck))
    assert finish(read_game(write_game(game)), Chance(seed))


def test_a_released_game_with_a_clash_still_opens_and_ends():
    game = released_deal("old", 10, FLY)
    texts = [game.matching.faces[motif - 1].text for motif in game.rules.motifs_cartes]
    game.turn_card(texts.index("mouche"))
    game.turn_card(texts.index("steal"))
    game.rules.end_pause()
    opened = read_game(write_game(game))
    assert opened.scores == [1] and finish(opened, Chance("any"))


@pytest.mark.parametrize("spoken", [(("en", "en"), 0), (("fr", "en"), None)])
def test_a_word_that_is_heard_or_in_another_language_is_another_card(spoken):
    deck = deck_of("table;table", "lion;lion", languages=spoken[0], heard=spoken[1])
    game = read_game(write_game(deal("any", Settings(), deck)))
    assert (game.matching.motifs, game.matching.sides) == ([1, 2, 3, 4], [0, 1, 0, 1])
    assert game.deck[2:] == spoken


@pytest.mark.parametrize("opening", ["[", '{"a":', '["]",', '["\\\\",', '["\\"]",'])
def test_nesting_is_refused_before_it_is_parsed(opening):
    with pytest.raises(saves.Damaged, match="levels"):
        saves.parse('{"version":1,"a":' + opening * 40, 1)
    assert saves.parse(saves.dump(1, {"a": opening * 40}), 1)["a"] == opening * 40
