"""A duel by link between two browsers."""

import pytest

from tapis.duels import Duel, read_duel, write_duel
from tapis.memory.challenge import write_challenge
from tapis.memory.request import Request
from tapis.memory.rivalry import rivalry_of
from tapis.player import Player as Person
from tapis.saves import Damaged
from tests.memory.support import Player, finish, pairs, press
from tests.visits import done

LEA, TOM = Person("a", "Léa", 5), Person("b", "<b>Tom", 9)


def rivalry(tab):
    return rivalry_of(tab.game, tab.play.entry.challenge, tab.play.entry.duel)


def play(tab, misses):
    press(tab, *[pairs(tab)[0][0], pairs(tab)[1][0]] * misses)
    finish(tab)
    return tab


def link(tab, sender):
    held = rivalry(tab).duel if rivalry(tab) else Duel("id")
    duel = write_duel(held.sent_by(sender, tab.play.entry.challenge))
    challenge = write_challenge(tab.game)
    return Request(tab.game.seed, tab.game.settings, challenge=challenge, duel=duel).address


def test_the_score_runs_over_three_deals():
    lea, tom = Player(), Player()
    hers, deals = lea.open("?pairs=3"), set()
    for her_misses, his_misses, score in [(0, 1, (1, 0)), (2, 2, (1, 0)), (3, 0, (1, 1))]:
        his = tom.open(link(play(hers, her_misses), LEA))
        assert (rivalry(his).duel[1:3], his.game.turned) == (("Léa", 5), [])
        assert his.game.rules.motifs_cartes == hers.game.rules.motifs_cartes
        reply = link(play(his, his_misses), TOM)
        standing = rivalry(tom.reload(his, link(hers, LEA))).standing
        assert (standing.lost, standing.won) == score

        records = hers.stored.records.load()
        assert Player().open(reply).game.turned == hers.game.turned  # On any device.
        hers = lea.reload(lea.open(reply), reply)
        standing = rivalry(hers).standing
        assert (rivalry(hers).is_reply, standing.name) == (True, "<b>Tom")
        assert ((standing.won, standing.lost), hers.stored.records.load()) == (score, records)
        done(hers.play_duel(standing.next_deal, write_duel(standing)))
        hers = lea.reload(hers)
        assert (hers.game.turned, rivalry(hers).rival, rivalry(hers).duel) == ([], None, standing)
        deals.add(hers.game.seed)
    assert len(deals) == 3


def test_a_win_after_seeing_the_cards_takes_no_point_on_either_side():
    challenge, tom = link(play(Player().open("?pairs=3"), 1), LEA), Player()
    play(tom.open(challenge), 3)
    his = play(tom.open(challenge), 0)
    for side in (his, Player().open(link(his, TOM))):
        assert rivalry(side).standing[3:6] == (0, 0, 1)


def test_a_released_challenge_starts_a_duel():
    his = play(Player().open("?deal=x&pairs=2&challenge=1.BDAC.6bddf121"), 1)
    assert rivalry(Player().open(link(his, TOM))).standing[1:5] == ("<b>Tom", 9, 1, 0)


def test_a_cut_duel_is_damage():
    letters = write_duel(Duel("id", "Léa")).rstrip("A")
    for length in range(len(letters) - 1):
        with pytest.raises(Damaged):
            read_duel(letters[:length])
