"""The names of the playing cards, for both games."""

from tapis.texts import Text

_RANKS = (
    ("as", "ace"),
    *((str(rank), str(rank)) for rank in range(2, 11)),
    ("valet", "jack"),
    ("dame", "queen"),
    ("roi", "king"),
)
_SUITS = (("trèfle", "clubs"), ("carreau", "diamonds"), ("cœur", "hearts"), ("pique", "spades"))


def card_name(n: int) -> Text:
    """The name of card `n`: clubs 1-13, diamonds 14-26, hearts 27-39, spades 40-52, ace to king.

    >>> card_name(13).fr, card_name(33).fr, card_name(40).en
    ('roi de trèfle', '7 de cœur', 'ace of spades')
    """
    if not 1 <= n <= 52:
        raise ValueError(f"cards are numbered from 1 to 52, not {n}")
    suit, rank = divmod(n - 1, 13)
    (rang, rank_name), (couleur, suit_name) = _RANKS[rank], _SUITS[suit]
    return Text(f"{rang} de {couleur}", f"{rank_name} of {suit_name}")
