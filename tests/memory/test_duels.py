"""A duel by link between two browsers."""

import pytest

from tapis.duels import Duel, read_duel, write_duel
from tapis.memory.challenge import rivalry_of
from tapis.memory.sending import note_unsent, send
from tapis.packing import pack
from tapis.player import Player as Person
from tapis.saves import Damaged
from tapis.under_way import UnderWay
from tests.memory.support import Player, finish, pairs, press
from tests.visits import done

LEA, TOM = Person("a", "Léa", 5), Person("b", "<b>Tom", 9, is_first=False)


def rivalry(tab):
    return rivalry_of(tab.game, tab.play.entry.challenge, tab.play.entry.duel)


def play(tab, misses):
    press(tab, *[pairs(tab)[0][0], pairs(tab)[1][0]] * misses)
    finish(tab)
    return tab


def link(tab):
    return send(tab).address


def test_the_score_runs_over_three_deals():
    lea, tom = Player(LEA), Player(TOM)
    hers, deals = lea.open("?pairs=3"), set()
    for her_misses, his_misses, score in [(0, 1, (1, 0)), (2, 2, (1, 0)), (3, 0, (1, 1))]:
        his = tom.open(challenge := link(play(hers, her_misses)))
        assert (rivalry(his).duel[1:3], his.game.turned) == (("Léa", 5), [])
        assert his.game.rules.motifs_cartes == hers.game.rules.motifs_cartes
        reply = link(play(his, his_misses))
        standing = rivalry(tom.reload(his, challenge)).standing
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
    challenge, tom = link(play(Player().open("?pairs=3"), 1)), Player()
    play(tom.open(challenge.partition("&challenge")[0]), 3)
    his = play(tom.open(challenge), 0)
    for side in (his, Player().open(link(his))):
        assert rivalry(side).standing[3:6] == (0, 0, 1)


def test_a_released_challenge_starts_a_duel():
    his = play(Player(TOM).open("?deal=x&pairs=2&challenge=1.BDAC.6bddf121"), 1)
    assert rivalry(Player().open(link(his))).standing[1:5] == ("<b>Tom", 9, 1, 0)


def test_a_cut_duel_is_damage():
    letters = write_duel(Duel("id", "Léa")).rstrip("A")
    for length in range(len(letters) - 1):
        with pytest.raises(Damaged):
            read_duel(letters[:length])


def test_a_duel_of_version_1_opens():
    letters = pack('{"version":1,"duel":["id","Léa",5,1,2,4,"1.A.b"]}')
    assert read_duel(letters) == Duel("id", "Léa", 5, 1, 2, 4, "1.A.b")


@pytest.mark.parametrize("leaves_by", ["closing the tab", "again"])
def test_a_finished_answer_waits_in_any_tab_until_it_is_sent(leaves_by):
    challenge, tom = link(play(Player(LEA).open("?pairs=3"), 2)), Player(TOM)
    his = tom.open(challenge)
    his.watchers.append(lambda: note_unsent(his))
    turned = play(his, 0).game.turned
    if leaves_by == "again":
        done(his.again())
        assert his.given_up.entry.game.turned == turned
    for number in range(12):
        press(tom.open(f"?deal={number}"), 0)
    notes = UnderWay(his.visit.storage)
    [address] = [note.address for note in notes.notes if note.kind == "duel"]
    for way_back in (challenge, address.removeprefix("memory.html")):
        his = tom.open(way_back)
        assert (his.game.turned, rivalry(his).standing.won) == (turned, 1)
    assert rivalry(Player().open(link(his))).standing.lost == 1
    assert "duel" not in [note.kind for note in notes.notes]


def test_a_link_knows_its_sender_and_not_the_next_person_on_the_device():
    lea, tom = Player(LEA), Player(TOM)
    tom.storage = lea.storage
    first = play(lea.open("?pairs=3"), 2)
    challenge = link(first)
    own = lea.reload(lea.open(challenge), challenge)
    assert (own.is_own_link, own.game.turned, rivalry(own).rival) == (True, first.game.turned, None)
    assert link(own) == challenge

    his = tom.open(challenge)
    assert (his.is_own_link, his.game.turned) == (False, [])
    reply = link(play(his, 0))
    own = tom.open(reply)
    assert (own.is_own_link, rivalry(own).point, rivalry(own).duel.name) == (True, 1, "Léa")
    assert link(own) == reply
    assert (rivalry(lea.open(reply)).point, lea.open(reply).is_own_link) == (-1, False)


def test_a_finished_deal_of_the_day_waits_and_answers_a_challenge():
    lea = Player(LEA)
    today = f"?deal={lea.visit().today}"
    finish(tab := lea.open(today), seconds=2)
    turned = tab.game.turned
    done(tab.again())
    tab = lea.open(today)
    assert (tab.game.turned, tab.game.seconds, tab.game.helped) == (turned, 18, False)
    assert len(tab.stored.records.load().recent) == 1
    assert rivalry(lea.open(link(play(Player(TOM).open(today), 1)))).point == 1
