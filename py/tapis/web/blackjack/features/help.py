"""The rules of the table in play. Each sentence of `#help` names the rules that make it true."""

from tapis.blackjack.session import BlackjackSession
from tapis.links import Link, query
from tapis.texts import Text
from tapis.web import shell
from tapis.web.dom import find_all
from tapis.web.events import on_action
from tapis.web.view import View, view

DECKS = Text(
    "Le sabot contient {n:jeu|jeux} de 52 cartes. Les jetons sont sans valeur.",
    "The shoe holds {n:deck|decks} of 52 cards. The chips have no value.",
)


def mount(session: BlackjackSession) -> None:
    def open_help() -> None:
        rules = session.table.rules
        facts = Link(query({"casino": bool(rules), **(rules._asdict() if rules else {})})).values
        for sentence in find_all("#help [data-when]"):
            wanted = Link(sentence.dataset.when).values
            View(sentence).mark("hidden", not wanted.items() <= facts.items())
        view("#help-decks").write(DECKS(n=rules.decks) if rules else "")
        shell.open_dialog("#help")

    on_action("help", open_help)
