"""A shoe's name, for its page and for the door that leads to it."""

from tapis.blackjack.daily.attempts import Attempt, Score, text_of_the_day
from tapis.texts import Text

TODAY = Text("Sabot du jour", "Shoe of the day")
_DUEL = Text("Duel", "Duel")
_NAMED = Text("Sabot « {text} »", "Shoe “{text}”")
_RIGHT = Text("{right:bon choix|bons choix} sur {asked}", "{right} right out of {asked}")


def shoe_name(attempt: Attempt, now: float) -> Text:
    if attempt.text == text_of_the_day(now):
        return TODAY
    return _DUEL if attempt.duel else _NAMED.filled(text=attempt.text)


def score_name(score: Score) -> Text:
    return _RIGHT.filled(right=score.right, asked=score.asked)
