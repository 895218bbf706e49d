"""What the tests of memory share."""

from tapis.links import Link
from tapis.memory.request import read_request
from tapis.memory.session import MemorySession
from tests.visits import Browser, done

# Version 1 of each format, as released. Every later release must read these.
GAMES_1 = """{"version":1,"games":[
{"tab":"a","link":"?deal=x","seed":"x","deck":null,"cards":[1,2,3,3,1,2],"turned":[2,3,0,1],
 "settings":{"pairs":3,"theme":"cards","players":1,"computer":"easy"},
 "paused":true,"seconds":4.5,"helped":false},
{"tab":"b","link":"","seed":"y","cards":[1,2,3,2],"turned":[2,1],
 "deck":{"name":"Sums","pairs":[["2+2","4"],[{"name":"dice","picture":"5f3a"},"4"]]},
 "settings":{"pairs":10,"theme":"classic","players":2,"computer":null},
 "paused":false,"seconds":1,"helped":true}]}"""


class Player(Browser):
    def __init__(self, person=None):
        super().__init__()
        self.person, self.library, self.dialog = person, {}, False

    def new_seed(self):
        return (self.person.id if self.person else "") + super().new_seed()

    def visit(self, reloading=None, player=None):
        return super().visit(reloading, player or self.person)

    def open(self, address="", reloading=None):
        async def load(game):
            return None

        async def find(key):
            return self.library.get(key)

        session = MemorySession(self.visit(reloading), load, find, lambda: self.dialog)
        done(session.open(read_request(Link(address))))
        return session

    def reload(self, session, address=""):
        return self.open(address if session.address is None else session.address, session.visit)


def pairs(session):
    cards = session.game.rules.motifs_cartes
    return [[n for n, m in enumerate(cards) if m == motif] for motif in sorted(set(cards))]


def press(session, *cards):
    for card in cards:
        session.play.press(card)


def finish(session, seconds=0):
    for pair in pairs(session):
        press(session, *pair)
        session.visit.timer.browser.time += seconds * 1000
    session.visit.timer.ring()
    assert session.game.rules.is_over()


def states(session):
    return session.game.rules.etats_cartes
