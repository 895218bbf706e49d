"""What the tests of lessons share."""

from tapis.decks.deck import Deck, Face
from tapis.lessons.codes import Activity, Result, write_code
from tapis.lessons.session import LessonSession
from tapis.lessons.words import Words, tag_of
from tapis.memory.rules import REMOVED
from tests.visits import Browser


def deck_of(pairs, name="Mots"):
    return Deck(name, tuple((Face(one), Face(other)) for one, other in pairs))


def numbered(count):
    return deck_of((f"mot{n}", f"word{n}") for n in range(count))


class Pupil:
    def __init__(self, deck, browser=None):
        self.browser = browser or Browser()
        self.visit = self.browser.visit()
        self.session = LessonSession(self.visit, deck)

    @property
    def game(self):
        return self.session.progress.game

    def card(self, text):
        faces = self.game.matching.faces
        return [faces[motif - 1].text for motif in self.game.rules.motifs_cartes].index(text)

    def play(self, *cards):
        for card in cards:
            self.session.press(self.card(card) if isinstance(card, str) else card)
        if self.visit.timer.action:
            self.visit.timer.ring()

    def clear_board(self):
        game = self.game
        rules, motifs = game.rules, game.rules.motifs_cartes
        while self.game is game:
            first, *rest = [n for n, state in enumerate(rules.etats_cartes) if state != REMOVED]
            self.play(first, next(n for n in rest if rules.is_pair(motifs[first], motifs[n])))
        return [pair[0].text for pair in game.deck.pairs]

    def finish(self, step):
        boards = []
        while self.session.screen is step:
            boards.append(self.clear_board())
        return boards


def sent(deck, name, *missed, attempt=0):
    tags = tuple(tag_of(deck.pairs[n]) for n in missed)
    result = Result(Words(deck).tag, attempt, Activity.LESSON, len(deck.pairs), len(tags), tags)
    return write_code(
        result._replace(name=name, right=len(deck.pairs) - len(tags), asked=len(deck.pairs))
    )


def asked(session):
    return session.questions[session.drill.waiting[0]]


def finish(session, missing=()):
    """Answers every word, wrongly at first for those that are `missing`."""
    missing, order = set(missing), []
    while session.drill and session.drill.waiting:
        question = asked(session)
        order.append(question.asked.text)
        if question.asked.text in missing:
            missing.remove(question.asked.text)
            session.answer("no idea")
        session.answer(question.answer.text)
    return order
