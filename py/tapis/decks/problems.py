"""Why a list, a link or a file is refused."""

from enum import Enum, auto

from tapis.decks.deck import FEWEST_PAIRS, LONGEST_FACE, LONGEST_NAME, MOST_PAIRS
from tapis.refusal import Refusal
from tapis.texts import Text


class Problem(Enum):
    WORKBOOK = auto()
    DOCUMENT = auto()
    PICTURE = auto()
    BINARY = auto()
    EMPTY = auto()
    LIST_TOO_LARGE = auto()
    LINE_TOO_LONG = auto()
    TOO_MANY_PAIRS = auto()
    TOO_FEW_PAIRS = auto()
    HAS_PICTURES = auto()
    LINK_CUT_OFF = auto()
    LINK_DAMAGED = auto()
    LINK_NEWER = auto()
    LINK_TOO_LARGE = auto()
    NOT_A_DECK_FILE = auto()
    FILE_DAMAGED = auto()
    FILE_NEWER = auto()
    FILE_TOO_LARGE = auto()
    TEXT_TOO_LONG = auto()
    MEDIA_TOO_LARGE = auto()
    WORKBOOK_PROTECTED = auto()
    WORKBOOK_DAMAGED = auto()
    WORKBOOK_TOO_LARGE = auto()
    WORKBOOK_TOO_WIDE = auto()
    ARCHIVE = auto()
    NO_MARKDOWN_READER = auto()


REASONS = {
    Problem.WORKBOOK: Text(
        "Ce fichier est un classeur ou un document de bureautique. Copiez ses deux colonnes et "
        "collez-les ici, ou enregistrez-le au format CSV.",
        "This file is a workbook or an office document. Copy its two columns and paste them "
        "here, or save it as CSV.",
    ),
    Problem.DOCUMENT: Text(
        "Ce fichier est un document mis en page. Copiez sa liste et collez-la ici, ou "
        "enregistrez-le en texte (.txt) ou en CSV.",
        "This file is a formatted document. Copy its list and paste it here, or save it as text "
        "(.txt) or CSV.",
    ),
    Problem.PICTURE: Text(
        "Ce fichier est une image, pas une liste en texte ou en CSV. Pour en faire une carte, "
        "choisissez « Ajouter des images ».",
        "This file is a picture, not a text or CSV list. To make a card of it, choose "
        "“Add pictures”.",
    ),
    Problem.BINARY: Text(
        "Ce fichier n'est pas du texte, ou son encodage est inconnu. Collez votre liste ici, ou "
        "enregistrez-la en CSV UTF-8.",
        "This file is not text, or its encoding is unknown. Paste your list here, or save it as "
        "UTF-8 CSV.",
    ),
    Problem.EMPTY: Text("Ce fichier est vide.", "This file is empty."),
    Problem.LIST_TOO_LARGE: Text(
        "Cette liste dépasse 2 Mo. Coupez-la en plusieurs paquets.",
        "This list is over 2 MB. Split it into several decks.",
    ),
    Problem.LINE_TOO_LONG: Text(
        "Une ligne de ce texte est bien trop longue. Il faut une paire par ligne, et au plus "
        "{n:caractère|caractères} par face.",
        "A line of this text is far too long. It takes one pair on each line, and at most "
        "{n:character|characters} a face.",
    ).filled(n=LONGEST_FACE),
    Problem.TOO_MANY_PAIRS: Text(
        "Un paquet compte au plus {n:paire|paires}. Coupez cette liste en plusieurs paquets.",
        "A deck holds at most {n:pair|pairs}. Split this list into several decks.",
    ).filled(n=MOST_PAIRS),
    Problem.TOO_FEW_PAIRS: Text(
        "Il faut au moins {n:paire|paires} : écrivez-en une par ligne, ou ajoutez des images.",
        "It takes at least {n:pair|pairs}: write one on each line, or add pictures.",
    ).filled(n=FEWEST_PAIRS),
    Problem.HAS_PICTURES: Text(
        "Ni un lien ni une liste ne contiennent d'image ou de son. Dans « Mes cartes », "
        "choisissez « Emporter ce paquet » en fichier, puis envoyez ce fichier.",
        "Pictures and sounds do not fit in a link or a list. In “My cards”, choose “Take this "
        "deck away” as a file, then send that file.",
    ),
    Problem.LINK_CUT_OFF: Text(
        "Ce lien est coupé : il manque la fin de ses cartes. Copiez-le en entier, ou demandez le "
        "fichier du paquet.",
        "This link is cut off: the end of its cards is missing. Copy all of it, or ask for the "
        "deck file.",
    ),
    Problem.LINK_DAMAGED: Text(
        "Ce lien est abîmé : ses cartes sont illisibles. Demandez-le de nouveau.",
        "This link is damaged: its cards cannot be read. Ask for it again.",
    ),
    Problem.LINK_NEWER: Text(
        "Les cartes de ce lien viennent d'une version plus récente. Rechargez la page en ligne.",
        "The cards in this link come from a newer version. Reload the page while online.",
    ),
    Problem.LINK_TOO_LARGE: Text(
        "Ce lien est trop grand : ses cartes dépassent 1 Mo.",
        "This link is too large: its cards are over 1 MB.",
    ),
    Problem.NOT_A_DECK_FILE: Text(
        "Ce fichier JSON n'est pas un paquet de Tapis Vert. Ouvrez une liste en texte ou en CSV.",
        "This JSON file is not a Tapis Vert deck. Open a text or CSV list.",
    ),
    Problem.FILE_DAMAGED: Text(
        "Ce fichier de paquet est abîmé ou incomplet. Demandez-le de nouveau.",
        "This deck file is damaged or incomplete. Ask for it again.",
    ),
    Problem.FILE_NEWER: Text(
        "Ce fichier de paquet vient d'une version plus récente. Rechargez la page en ligne.",
        "This deck file comes from a newer version. Reload the page while online.",
    ),
    Problem.FILE_TOO_LARGE: Text(
        "Un fichier de paquet ne peut pas dépasser 100 Mo. Faites plusieurs paquets.",
        "A deck file cannot be over 100 MB. Make several decks.",
    ),
    Problem.TEXT_TOO_LONG: Text(
        "Un texte de ce paquet est trop long : au plus {n:caractère|caractères} par face, et "
        "{name} pour son nom.",
        "A text in this deck is too long: at most {n:character|characters} a face, and {name} for "
        "its name.",
    ).filled(n=LONGEST_FACE, name=LONGEST_NAME),
    Problem.MEDIA_TOO_LARGE: Text(
        "Une image ou un son de ce fichier de paquet dépasse 2 Mo.",
        "A picture or a sound in this deck file is over 2 MB.",
    ),
    Problem.WORKBOOK_PROTECTED: Text(
        "Ce classeur est protégé par un mot de passe. Ouvrez-le, puis copiez ses deux colonnes "
        "et collez-les ici.",
        "This workbook is protected by a password. Open it, then copy its two columns and paste "
        "them here.",
    ),
    Problem.WORKBOOK_DAMAGED: Text(
        "Ce classeur est abîmé ou incomplet. Enregistrez-le de nouveau, en .xlsx ou en CSV.",
        "This workbook is damaged or incomplete. Save it again, as .xlsx or CSV.",
    ),
    Problem.WORKBOOK_TOO_LARGE: Text(
        "Ce classeur est trop grand : plus de 20 Mo, une fois décompressé. Copiez ses deux "
        "colonnes et collez-les ici.",
        "This workbook is too large: over 20 MB once unpacked. Copy its two columns and paste "
        "them here.",
    ),
    Problem.WORKBOOK_TOO_WIDE: Text(
        "Ce classeur est trop grand : il s'étend sur plus de 2 millions de cellules, peut-être "
        "pour une seule cellule très éloignée. Copiez ses deux colonnes et collez-les ici.",
        "This workbook is too large: it spans over 2 million cells, perhaps for one far cell. "
        "Copy its two columns and paste them here.",
    ),
    Problem.ARCHIVE: Text(
        "Ce fichier est une archive, pas un classeur .xlsx, .xls ou .ods. Ouvrez la liste "
        "qu'elle contient, ou exportez-la en texte.",
        "This file is an archive, not an .xlsx, .xls or .ods workbook. Open the list inside it, "
        "or export that as text.",
    ),
    Problem.NO_MARKDOWN_READER: Text(
        "Cette liste est en Markdown, et son lecteur n'est pas encore téléchargé.",
        "This list is in Markdown, and its reader has not been downloaded yet.",
    ),
}


class Refused(Refusal):
    """A refusal whose cause a program can test."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(REASONS[problem])
        self.problem, self.args = problem, (problem.name,)
