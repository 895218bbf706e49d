"""A shoe's name, for its page and for the door that leads to it."""

from tapis.blackjack.daily.attempts import Attempt, Score
from tapis.texts import Text

TODAY = Text("Sabot du jour", "Shoe of the day")
_DUEL = Text("Duel", "Duel")
_NAMED = Text("Sabot « {text} »", "Shoe “{text}”")
_RIGHT = Text("{right:bon choix|bons choix} sur {asked}", "{right} right out of {asked}")


def shoe_name(attempt: Attempt, today: str) -> Text:
    if attempt.text == today:
        return TODAY
    return _DUEL if attempt.duel else _NAMED.filled(text=attempt.text)


def score_name(score: Score) -> Text:
    return _RIGHT.filled(right=score.right, asked=score.asked)
