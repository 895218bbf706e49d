"""The names of the playing cards, for both games."""

from tapis.texts import Text

# Each is whole: in many languages a rank and its suit agree with each other.
_NAMES = (
    Text("as de trèfle", "ace of clubs"),
    Text("2 de trèfle", "2 of clubs"),
    Text("3 de trèfle", "3 of clubs"),
    Text("4 de trèfle", "4 of clubs"),
    Text("5 de trèfle", "5 of clubs"),
    Text("6 de trèfle", "6 of clubs"),
    Text("7 de trèfle", "7 of clubs"),
    Text("8 de trèfle", "8 of clubs"),
    Text("9 de trèfle", "9 of clubs"),
    Text("10 de trèfle", "10 of clubs"),
    Text("valet de trèfle", "jack of clubs"),
    Text("dame de trèfle", "queen of clubs"),
    Text("roi de trèfle", "king of clubs"),
    Text("as de carreau", "ace of diamonds"),
    Text("2 de carreau", "2 of diamonds"),
    Text("3 de carreau", "3 of diamonds"),
    Text("4 de carreau", "4 of diamonds"),
    Text("5 de carreau", "5 of diamonds"),
    Text("6 de carreau", "6 of diamonds"),
    Text("7 de carreau", "7 of diamonds"),
    Text("8 de carreau", "8 of diamonds"),
    Text("9 de carreau", "9 of diamonds"),
    Text("10 de carreau", "10 of diamonds"),
    Text("valet de carreau", "jack of diamonds"),
    Text("dame de carreau", "queen of diamonds"),
    Text("roi de carreau", "king of diamonds"),
    Text("as de cœur", "ace of hearts"),
    Text("2 de cœur", "2 of hearts"),
    Text("3 de cœur", "3 of hearts"),
    Text("4 de cœur", "4 of hearts"),
    Text("5 de cœur", "5 of hearts"),
    Text("6 de cœur", "6 of hearts"),
    Text("7 de cœur", "7 of hearts"),
    Text("8 de cœur", "8 of hearts"),
    Text("9 de cœur", "9 of hearts"),
    Text("10 de cœur", "10 of hearts"),
    Text("valet de cœur", "jack of hearts"),
    Text("dame de cœur", "queen of hearts"),
    Text("roi de cœur", "king of hearts"),
    Text("as de pique", "ace of spades"),
    Text("2 de pique", "2 of spades"),
    Text("3 de pique", "3 of spades"),
    Text("4 de pique", "4 of spades"),
    Text("5 de pique", "5 of spades"),
    Text("6 de pique", "6 of spades"),
    Text("7 de pique", "7 of spades"),
    Text("8 de pique", "8 of spades"),
    Text("9 de pique", "9 of spades"),
    Text("10 de pique", "10 of spades"),
    Text("valet de pique", "jack of spades"),
    Text("dame de pique", "queen of spades"),
    Text("roi de pique", "king of spades"),
)


def card_name(n: int) -> Text:
    """The name of card `n`: clubs 1-13, diamonds 14-26, hearts 27-39, spades 40-52, ace to king.

    >>> card_name(13).fr, card_name(33).fr, card_name(40).en
    ('roi de trèfle', '7 de cœur', 'ace of spades')
    """
    if not 1 <= n <= 52:
        raise ValueError(f"cards are numbered from 1 to 52, not {n}")
    return _NAMES[n - 1]
