"""A shoe's name, for its page and for the door that leads to it."""

from tapis.blackjack.daily.attempts import Score, text_of_the_day
from tapis.texts import Text

TODAY = Text("Sabot du jour", "Shoe of the day")
_NAMED = Text("Sabot « {text} »", "Shoe “{text}”")
_RIGHT = Text("{right:bon choix|bons choix} sur {asked}", "{right} right out of {asked}")


def shoe_name(text: str, now: float) -> Text:
    return TODAY if text == text_of_the_day(now) else _NAMED.filled(text=text)


def score_name(score: Score) -> Text:
    return _RIGHT.filled(right=score.right, asked=score.asked)
