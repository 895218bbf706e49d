"""Plain words for the errors that beginners usually make, to go under Python's own message."""

import re

from tapis.texts import Text
from tapis.workshop.running.remote import Error

MEANT = Text("Vouliez-vous écrire « {like} » ?", "Did you mean “{like}”?")
INSIDE = Text(
    "L'erreur s'est produite dans notre fonction, pendant l'appel {call}. Ce qu'elle a reçu, ou "
    "trouvé sur la table, n'est pas ce que prévoit son énoncé.",
    "The error happened inside our function, during the call {call}. What it was given, or found "
    "on the table, is not what its statement allows for.",
)
# By the length of the list: 0, 1, or more.
_NO_SUCH_PLACE = (
    Text(
        "Cette liste est vide : elle n'a aucune place. Pour l'allonger, utilisez append.",
        "This list is empty: it has no places. To make it longer, use append.",
    ),
    Text(
        "Cette liste n'a qu'un élément : sa seule place est 0. Pour l'allonger, utilisez append.",
        "This list has only one item: its only place is 0. To make it longer, use append.",
    ),
    Text(
        "Cette liste est de longueur {size} : ses places vont de 0 à {last}. Pour l'allonger, "
        "utilisez append.",
        "This list's length is {size}: its places go from 0 to {last}. To make it longer, use "
        "append.",
    ),
)
# Raised below the pupil's line, in our code or in Python's library, most errors say nothing of it.
_TRUE_ANYWHERE = r"NoKeyboard|Recursion|Memory|ModuleNotFound|Import|SystemExit"
_TRUE_OF_A_LIBRARY_CALL = r"IndexError: Cannot choose|TypeError: 'float' object cannot be"

# The first pattern found in "Kind: message", with the pupil's line below it, wins. Its named groups
# fill the sentence. An error that has no sure cause has no pattern.
_EXPLANATIONS = {
    r"^NoKeyboardError": Text(
        "input() ne marche pas ici : personne ne tape de réponse. Votre fonction reçoit ce qu'il "
        "lui faut par ses paramètres, et le joueur clique sur la table.",
        "input() does not work here: nobody types an answer. Your function gets what it needs "
        "from its parameters, and the player clicks on the table.",
    ),
    r"^SyntaxError: expected ':'": Text(
        "Il manque les deux-points à la fin de la ligne. Il en faut après def, if, elif, else, for "
        "et while. Et else ne prend jamais de condition.",
        "The colon at the end of the line is missing. One is needed after def, if, elif, else, for "
        "and while. And else never takes a condition.",
    ),
    r"^SyntaxError: .*function call.*\n(?!(if|elif|while|return|assert)\b)"
    r"(?P<name>\w+)\((?P<place>[^()]+)\) *[-+*/]?=(?!=)": Text(
        "Les parenthèses appellent une fonction. Pour changer une place d'une liste, il faut des "
        "crochets : {name}[{place}].",
        "Round brackets call a function. To change a place in a list, use square brackets: "
        "{name}[{place}].",
    ),
    r"^SyntaxError: .*cannot assign to.*\n(?!(if|elif|while|return|assert|for)\b)": Text(
        "À gauche du signe =, il faut le nom de la variable qui reçoit la valeur. Le calcul "
        "s'écrit à droite.",
        "To the left of = goes the name of the variable that gets the value. The calculation goes "
        "on the right.",
    ),
    r"^SyntaxError: .*(meant '=='"
    r"|invalid syntax\n(if|elif|while|return) [^=(#]*[^=!<>:]=[^=])": Text(
        "Un seul signe = range une valeur dans la variable écrite à sa gauche. Pour comparer deux "
        "valeurs, il en faut deux : ==.",
        "A single = stores a value in the variable on its left. To compare two values you need "
        "two: ==.",
    ),
    r"^SyntaxError: .*(never closed|unmatched|does not match)": Text(
        "Les parenthèses et les crochets vont par deux. Comptez ceux qui s'ouvrent et ceux qui se "
        "ferment sur cette ligne.",
        "Brackets come in twos. Count the ones that open and the ones that close on this line.",
    ),
    r"^SyntaxError: unterminated": Text(
        "Un texte commence par un guillemet, mais aucun ne le ferme. S'il contient une apostrophe, "
        "entourez-le de guillemets doubles.",
        "A text starts with a quotation mark, but none closes it. If it holds an apostrophe, put "
        "double quotes around it.",
    ),
    r"^SyntaxError: invalid (non-printable )?character": Text(
        "Cette ligne contient un caractère que Python ne connaît pas, souvent venu d'un "
        "copier-coller : guillemet courbe, tiret long, espace insécable. Retapez-la.",
        "This line holds a character that Python does not know, often from pasting: a curly quote, "
        "a long dash, a no-break space. Type it again.",
    ),
    r"^SyntaxError: 'return' outside": Text(
        "return doit être à l'intérieur d'une fonction : décalez cette ligne vers la droite.",
        "return must be inside a function: move this line to the right.",
    ),
    r"^SyntaxError: .*global declaration": Text(
        "La ligne global doit venir avant tout usage de la variable : mettez-la juste sous def.",
        "The global line must come before any use of the variable: put it just under def.",
    ),
    r"^SyntaxError: Missing parentheses": Text(
        "print est une fonction : ce qu'elle affiche se met entre parenthèses.",
        "print is a function: what it shows goes in brackets.",
    ),
    r"^SyntaxError": Text(
        "Python n'arrive pas à lire cette ligne. Cherchez un mot mal écrit ou un signe oublié, ici "
        "ou à la fin de la ligne d'avant.",
        "Python cannot read this line. Look for a misspelt word or a forgotten sign, here or at "
        "the end of the line before.",
    ),
    r"^IndentationError: expected an indented": Text(
        "Après une ligne qui finit par deux-points, il faut au moins une instruction décalée de "
        "quatre espaces vers la droite. Un commentaire ne compte pas.",
        "After a line that ends with a colon, there must be at least one instruction four spaces "
        "further right. A comment does not count.",
    ),
    r"^(IndentationError|TabError)": Text(
        "Cette ligne n'est pas alignée avec ses voisines. Les lignes d'un même bloc commencent "
        "exactement au même endroit, quatre espaces plus loin que la ligne qui l'ouvre.",
        "This line is not lined up with its neighbours. The lines of a block start at exactly the "
        "same place, four spaces further right than the line that opens it.",
    ),
    r"^UnboundLocalError: .*'(?P<name>nb_paires_trouvees|manche_finie|cartes_retournees"
    r"|etats_cartes|motifs_cartes|paquet|main_joueur|main_banque)'": Text(
        "Dès qu'une fonction écrit « {name} = … », Python y voit une nouvelle variable, encore "
        "vide. Pour changer celle de la table, ajoutez « global {name} » sous la ligne def.",
        "As soon as a function says “{name} = …”, Python takes it for a new variable, still empty. "
        "To change the table's own, add “global {name}” under the def line.",
    ),
    r"^UnboundLocalError: .*'(?P<name>\w+)'": Text(
        "{name} est lu avant d'avoir reçu une valeur dans cette fonction. Donnez-lui-en une plus "
        "haut, dans tous les cas. Si ce nom existe hors de la fonction, choisissez-en un autre, ou "
        "écrivez « global {name} ».",
        "{name} is read before it has been given a value in this function. Give it one higher up, "
        "in every case. If that name exists outside the function, pick another, or write "
        "“global {name}”.",
    ),
    r"^NameError: name '(?P<name>random|math|time)'": Text(
        "Pour utiliser le module {name}, écrivez « import {name} » en haut du code.",
        "To use the {name} module, write “import {name}” at the top of the code.",
    ),
    r"^NameError: name '(?P<name>\w+)'": Text(
        "Python ne connaît pas le nom {name}. Vérifiez son orthographe, majuscules comprises, et "
        "qu'il a reçu une valeur plus haut. Si c'est un texte, il lui faut des guillemets.",
        "Python does not know the name {name}. Check its spelling, capitals included, and that it "
        "was given a value higher up. If it is a text, it needs quotation marks.",
    ),
    r"^IndexError: (pop from empty|Cannot choose)": Text(
        "La liste est vide : il n'y a plus rien à y prendre. Une boucle tourne peut-être trop "
        "longtemps.",
        "The list is empty: there is nothing left to take from it. A loop may be running too long.",
    ),
    r"^IndexError: (list|pop) .*out of range": Text(
        "Cette place n'existe pas dans la liste. Sa première place est 0, et sa dernière est sa "
        "longueur moins 1. Pour l'allonger, utilisez append.",
        "The list has no such place. Its first place is 0, and its last is its length minus 1. To "
        "make it longer, use append.",
    ),
    r"^KeyError: .*\n.*\[": Text(
        "Cette clé n'est pas dans le dictionnaire. Vérifiez d'abord qu'elle y est, avec in.",
        "That key is not in the dictionary. First check that it is there, with in.",
    ),
    r"^(TypeError|AttributeError): .*NoneType": Text(
        "Une valeur vaut None, c'est-à-dire « rien ». C'est ce que rend une fonction sans return, "
        "et aussi append, clear et random.shuffle, qui changent la liste sur place.",
        "A value is None, which means “nothing”. That is what a function without return gives, and "
        "so do append, clear and random.shuffle, which change the list in place.",
    ),
    r"^TypeError: ([\w.<>]+\.)?(?P<name>\w+)(\(\))? (takes|missing|expected) (?!no keyword)"
    r".*argument": Text(
        "{name} n'est pas appelée avec le bon nombre d'arguments : il lui faut autant de valeurs, "
        "entre ses parenthèses, qu'elle a de paramètres.",
        "{name} is called with the wrong number of arguments: it needs as many values, in its "
        "brackets, as it has parameters.",
    ),
    r"^TypeError: .*not callable": Text(
        "Des parenthèses suivent quelque chose qui n'est pas une fonction. Pour lire dans une "
        "liste, il faut des crochets. Ou bien une variable porte le nom d'une fonction, et la "
        "cache.",
        "Round brackets follow something that is not a function. To read from a list, use square "
        "brackets. Or else a variable has the same name as a function, and hides it.",
    ),
    r"^TypeError: .*'(function|builtin_function_or_method)'": Text(
        "Une fonction est nommée sans être appelée. Faites suivre son nom de parenthèses, avec "
        "dedans ce dont elle a besoin.",
        "A function is named without being called. Follow its name with round brackets, with what "
        "it needs inside them.",
    ),
    r"^TypeError: 'int' object is not iterable": Text(
        "Il faut ici une liste, pas un nombre. Pour répéter n fois, écrivez range(n) ; pour "
        "ajouter un élément à une liste, append.",
        "A list is needed here, not a number. To repeat n times, write range(n); to add an item to "
        "a list, use append.",
    ),
    r"^TypeError: .*('float' object cannot be|not float|of type 'float')": Text(
        "Il faut ici un nombre entier. La division / donne un nombre à virgule, même 4 / 2 ; la "
        "division // donne un entier.",
        "A whole number is needed here. Dividing with / gives a decimal number, even 4 / 2; "
        "dividing with // gives a whole one.",
    ),
    r"^TypeError: .*(unsupported operand|can only concatenate|not supported between|t multiply"
    r"|indices must be|cannot be interpreted|not subscriptable|not iterable|has no len)": Text(
        "Cette opération ne marche pas avec ces sortes de valeurs : int est un entier, str un "
        "texte, list une liste. Affichez-les avec print pour voir laquelle vous surprend.",
        "This operation does not work on these kinds of value: int is a whole number, str a text, "
        "list a list. Show them with print to see which one surprises you.",
    ),
    r"^AttributeError: .*object has no attribute": Text(
        "Le nom écrit après le point n'existe pas pour cette valeur. Une liste connaît par exemple "
        "append, pop et clear ; sa longueur s'obtient avec len.",
        "The name after the dot does not exist for this value. A list knows append, pop and clear, "
        "for example; len gives its length.",
    ),
    r"^ValueError: .*not in list": Text(
        "La valeur cherchée n'est pas dans la liste. Vérifiez d'abord qu'elle y est, avec in.",
        "The value is not in the list. First check that it is there, with in.",
    ),
    r"^ZeroDivisionError": Text(
        "On ne peut pas diviser par zéro, ni prendre le reste d'une division par zéro.",
        "You cannot divide by zero, or take the remainder of a division by zero.",
    ),
    r"^RecursionError": Text(
        "Une fonction s'appelle elle-même sans fin. Vouliez-vous en appeler une autre ?",
        "A function calls itself and never stops. Did you mean to call another one?",
    ),
    r"^(MemoryError|OverflowError: .*(cannot fit|too large))": Text(
        "Le programme demande trop de mémoire : une liste ou un nombre est devenu gigantesque.",
        "The program asks for too much memory: a list or a number has become huge.",
    ),
    r"^(ModuleNotFoundError|ImportError)": Text(
        "Seule la bibliothèque standard de Python est là (random, math, itertools…), sans "
        "fenêtres ni réseau. Vérifiez aussi l'orthographe.",
        "Only Python's standard library is here (random, math, itertools…), without windows or a "
        "network. Check the spelling too.",
    ),
    r"^SystemExit": Text(
        "exit() arrête tout le programme. Pour sortir d'une fonction, utilisez return.",
        "exit() ends the whole program. To leave a function, use return.",
    ),
}


def explain(error: Error) -> list[Text]:
    """
    >>> explain(Error("NameError", "name 'random' is not defined", "memory-shuffle", 2))[0]()[:30]
    'Pour utiliser le module random'
    """
    meant = [MEANT.filled(like=error.like)] if error.like else []
    told = f"{error.kind}: {error.message}\n{error.text}"
    if not re.match(_TRUE_ANYWHERE, told):
        if error.inside:
            return [INSIDE.filled(call=error.inside)]
        if error.in_library and not re.match(_TRUE_OF_A_LIBRARY_CALL, told):
            return []
    if error.size is not None and "out of range" in error.message:
        return [_NO_SUCH_PLACE[min(error.size, 2)].filled(size=error.size, last=error.size - 1)]
    for pattern, explanation in _EXPLANATIONS.items():
        if found := re.search(pattern, told):
            return [explanation.filled(**found.groupdict()), *meant]
    return []
