"""Class lists. The names are made up, in the shapes that school software and teachers give them."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapis.decks.lists.decoding import decode
from tapis.refusal import Refusal
from tapis.school.rosters import read_roster

SAMPLES = Path(__file__).parents[1] / "samples/rosters"
FILES = {
    "one-column-and-extras.csv": "ARNAUD Inès|DE LA TOUR Jean-Noël|N'DIAYE Awa",
    "participants.csv": "Inès Arnaud=ines@example.org|Awa N'Diaye=awa@example.org",
    "title-and-numbers.tsv": "García Núñez Álvaro|Ibáñez María José",
    "surname-comma-name.txt": "Arnaud Inès|N'Diaye Awa|Zhou Li",
}
TWO, BACK = "Arnaud Inès|Zhou Li", "Inès Arnaud|Li Zhou"
MAILED = "Inès Arnaud=i@x.org|Li Zhou=l@x.org"
LISTS = {
    # As typed.
    "Léa\nTom\n\nLéa\n": "Léa|Tom|Léa",
    "Léa": "Léa",
    "Élève 2\nÉlève 10\nLéa 5B\nLéa B.": "Élève 2|Élève 10|Léa 5B|Léa B.",
    "Élève 1\nÉlève 2": "Élève 1|Élève 2",
    "Tom Page\nPAGE Léa\nAna List\nIda Grade": "Tom Page|PAGE Léa|Ana List|Ida Grade",
    "Page;Tom\nMel;Ine\nChild;Ana": "Page Tom|Mel Ine|Child Ana",
    "Léa, Tom, Ali": "Léa|Tom|Ali",
    "Inès Arnaud; Li Zhou": BACK,
    "Arnaud, Inès": "Arnaud Inès",
    "Arnaud, Inès\nLi Zhou\nTom": "Arnaud Inès|Li Zhou|Tom",
    "Léa,\nTom,\nAli": "Léa|Tom|Ali",
    "1. Inès Arnaud\n2) Li Zhou": BACK,
    "01 Inès Arnaud\n02 - Li Zhou": BACK,
    "• Inès Arnaud\n- Li Zhou": BACK,
    "5B\nInès Arnaud\nLi Zhou\n2 élèves": BACK,
    "Classe de CM2, Mme Roy\n\nArnaud, Inès\nZhou, Li\nTotal : 2": TWO,
    "Liste des élèves\nInès Arnaud\nLi Zhou": BACK,
    "Year 7 French\nInès Arnaud\nLi Zhou": BACK,
    "Les Alouettes\n\nArnaud, Inès\nZhou, Li": TWO,
    "Nom\nArnaud, Inès\nZhou, Li": TWO,
    "Nom, Prénom\nArnaud, Inès\nZhou, Li": TWO,
    "Arnaud Inès F 03/04/2014 5B\nZhou Li (né le 3 mars 2014)": TWO,
    "Inès Arnaud - 03/04/2014\nLi Zhou - 2014-01-09": BACK,
    'Inès Arnaud <i@x.org>, "Li Zhou" <l@x.org>': MAILED,
    '"Arnaud, Inès" <i@x.org>; "Zhou, Li" <l@x.org>': "Arnaud Inès=i@x.org|Zhou Li=l@x.org",
    "Inès Arnaud (i@x.org)\nLi Zhou l@x.org": MAILED,
    "| Nom | Prénom |\n|---|---|\n| Arnaud | Inès |\n| Zhou | Li |": TWO,
    "Nom      Prénom     Sexe\nArnaud     Inès     F\nZhou       Li       G": TWO,
    # With no header.
    "1\tArnaud\tInès\tF\t03/04/2014\n2\tZhou\tLi\tM\t09/01/2014": TWO,
    "5B;Arnaud;Inès\n5B;Zhou;Li": TWO,
    "Arnaud Inès;Fille;Externe\nZhou Li;Garçon;Interne": TWO,
    "ARNAUD Inès;LATIN\nZHOU Li;ESPAGNOL": "ARNAUD Inès|ZHOU Li",
    "i@x.org,Inès,Arnaud\nl@x.org,Li,Zhou": MAILED,
    "Inès,Arnaud,Student\nLi,Zhou,Student": BACK,
    "Inès,Arnaud,i@x.org": "Inès Arnaud=i@x.org",
    "Roy;Léa\nRoy;Tom\nRoy;Ali\nZhou;Li": "Roy Léa|Roy Tom|Roy Ali|Zhou Li",
    "Léa;bleu\nTom;bleu\nAli;rouge\nLi;rouge": "Léa|Tom|Ali|Li",
    "Nachname;Vorname;Geboren\nArnaud;Inès;03.04.2014\nZhou;Li;09.01.2014": TWO,
    # Pronote and its kin.
    "Élèves;Né(e) le;Prénom d'usage;Sexe\nArnaud Inès;03/04/2014;Nina;F\nZhou Li\n2 élèves": TWO,
    "sep=;\nNOM;PRENOM;PRENOM 2;DATE NAISS\nArnaud;Inès;Zoé;03/04/2014\nZhou;Li;;": TWO,
    "Nom;Prénom;Nom du responsable;E-mail du responsable\nArnaud;Inès;Roy;r@x.org\nZhou;Li;;": TWO,
    "Professeur :;Mme Roy\nClasse;5B\n\nN°;Nom de l'élève;Prénom de l'élève\n1;Arnaud;Inès\n"
    "N°;Nom de l'élève;Prénom de l'élève\n2;Zhou;Li\n3;;\n;Moyenne;": TWO,
    "N°\tNom\tPrénom\t\tN°\tNom\tPrénom\n1\tArnaud\tInès\t\t2\tZhou\tLi": TWO,
    "Nom;Prénom;INE\nArnaud;Inès;0123456789A\nZhou;Li;": "Arnaud Inès=0123456789A|Zhou Li",
    "Nom de naissance;Prénom\nArnaud;Inès\nZhou;Li": TWO,
    "Nom (majuscules);Prénom\nPAGE;Tom\nList;Ana\nROY;Roy": "PAGE Tom|List Ana|ROY Roy",
    # Moodle, Classroom and their kin.
    "Prénom,Nom de famille,Numéro d’identification,Institution,Adresse de courriel\n"
    "Inès,Arnaud,77,,i@x.org\nLi,Zhou,78,,l@x.org": MAILED,
    "username,firstname,lastname,email\nia,Inès,Arnaud,\nlz,Li,Zhou,l@x.org": (
        "Inès Arnaud=ia|Li Zhou=lz"
    ),
    "First name / Last name\tEmail address\tRoles\nInès Arnaud\ti@x.org\tStudent\n"
    "Li Zhou\tl@x.org\tStudent": MAILED,
    "First Name,Last Name,Email Address,Quiz 1\nDate,,,3-Jan\nPoints,,,100\nInès,Arnaud,i@x.org,9\n"
    "Li,Zhou,l@x.org,\nClass average,,,9": MAILED,
    'Student,ID,Section\n    Points Possible,,\n"Arnaud, Inès",41,A\n"Zhou, Li",57,A': (
        "Arnaud Inès=41|Zhou Li=57"
    ),
    "ID,Name,Surname,DOB\n1,Inès,Arnaud,2014-04-03\n2,Li,Zhou,2014-01-09": BACK,
    "Name,First name,Gender\nInès Arnaud,Inès,F\nLi Zhou,Li,M": BACK,
    "Name,Form\nArnaud, Inès,7B\nZhou, Li,7B": TWO,
    "No.,Student,Mark\n1,Inès Arnaud,A\n2,Li Zhou,B": BACK,
    "Form,Student name\nBlue,Inès Arnaud\nBlue,Li Zhou": BACK,
    "Student number;Pupil's surname;Pupil's forename\n8812;Arnaud;Inès": "Arnaud Inès=8812",
    # Spanish and Arabic.
    "Primer apellido;Segundo apellido;Nombre\nGil;Paz;Ana\nRuiz;;Eva": "Gil Paz Ana|Ruiz Eva",
    "Apellido 1;Apellido 2;Nombre\nGarcía;Núñez;Ana": "García Núñez Ana",
    "Alumno/a;Fecha de nacimiento\nArnaud, Inès;03/04/2014\nZhou, Li;": TWO,
    "Nombre,Apellido(s),Dirección de correo\nInès,Arnaud,i@x.org\nLi,Zhou,l@x.org": MAILED,
    "Apellidos y nombre\tSexo\nArnaud, Inès\tM\nZhou, Li\tH": TWO,
    "قائمة التلاميذ\nالرقم\tالاسم\tاللقب\tتاريخ الميلاد\n1\tليلى\tحداد\t2014/04/03": "ليلى حداد",
    "م,اسم الطالب,اسم ولي الأمر,البريد الإلكتروني\n١,عمر صالح,صالح,o@x.org": "عمر صالح=o@x.org",
    "الاسم العائلي;الإسم الشخصي;الجنس\nحداد;ليلى;أنثى": "حداد ليلى",
    "الاسم واللقب\nليلى حداد\nعمر صالح": "ليلى حداد|عمر صالح",
}
REFUSED = {
    "": "Aucun nom",
    "Nom;Prénom": "Aucun nom",
    "i@x.org\nl@x.org": "Aucun nom",
    "1;03/04/2014\n2;09/01/2014": "Aucun nom",
    "Nom,Courriel\nInès,i@x.org\n,l@x.org": "ligne 3 a une adresse",
    "Léa\n" + "bla " * 30: "ligne 2 est trop longue",
    "Léa\n" * 1001: "trop longue pour une classe",
    "Tom\nInÃ¨s": "ligne 2 sont illisibles",
    "محمد صالح".encode("cp1256").decode("cp1252"): "ligne 1 sont illisibles",
}


def read(text):
    return "|".join("=".join(filter(None, pupil)) for pupil in read_roster(text))


@pytest.mark.parametrize("name", FILES)
def test_exported_files(name):
    assert read(decode((SAMPLES / name).read_bytes()).text) == FILES[name]


@pytest.mark.parametrize("text", LISTS)
def test_only_names_and_identifiers_are_kept(text):
    assert read(text) == read("\ufeff" + text.replace("\n", "\r\n") + "\r\n") == LISTS[text]


@pytest.mark.parametrize("text", REFUSED, ids=REFUSED.values())
def test_a_refusal_names_its_cause(text):
    with pytest.raises(Refusal) as refusal:
        read_roster(text)
    assert REFUSED[text] in refusal.value.reason().replace("\xa0", " ")


PIECES = ["Nom", "Prénom", "ID", "Léa", "Roy", "03/04/2014", "a@x.org", "1", *'\n\n;,\t" ']


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_name_holds_a_date_or_an_address(pieces):
    try:
        pupils = read_roster("".join(pieces))
    except Refusal:
        return
    assert all(name and "@x.org" not in name and "04/2014" not in name for name, _ in pupils)
