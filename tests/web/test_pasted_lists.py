"""Class lists as teachers paste them. All are read in one run of `node`."""

import pytest

from tests.web.in_node import in_node

READ_THEM_ALL = """
    const { readList } = await load("classes/list/read-list.js");
    return given.map(([text, answers]) => readList(text, answers));
"""
THREE = ["Léa", "Tom", "Zoé"]
ONDE = (
    "Nom élève;Nom d'usage élève;Prénom élève;Date naissance;Sexe;INE;Adresse1;Libellé classe\r\n"
    'MARTIN;;Léa;2020-03-12;F;123456789AB;"3, rue des Écoles\nBât. B";CP Mme Roy\r\n'
    "LE GALL;;TOM;2020-07-01;M;223456789AB;8 place Verte;CP Mme Roy\r\n"
    "DA SILVA;PETIT;Zoé, Marie;2020-11-30;F;323456789AB;;CP Mme Roy\r\n;;;;;;;\r\n"
)

#: Each of these is Léa, Tom and Zoé, with nothing to ask.
CLEAR = [
    "Léa\nTom\nZoé",
    "\ufeff Le\u0301a\u00a0\r\n\r\n\u200bTom\r\n\r\nZoé\u202c\r\n",
    "léa\rTOM\rZOÉ",
    "Léa, Tom et Zoé.",
    "Léa; Tom; Zoé;",
    "Léa\tTom\tZoé",
    "Léa - Tom - Zoé",
    "1. Léa 2. Tom 3. Zoé",
    "1.Léa\n2) Tom\n3 - Zoé",
    "1\tLéa\t\n\t\t\n2\tTom\t\n3\tZoé\t",
    "• Léa\n- Tom\n\uf0b7\tZoé",
    '"Léa"\n« Tom »\n“Zoé”',
    '"Léa\nTom\nZoé',
    '"Léa\nTom\nZoé"',
    "Léa (CP)\nTom : lunettes\nZoé, née le 3/2/2020",
    "Lundi 4 janvier\nLéa\nTom\nZoé (absente)",
    "Léa, née le 1er août 2020\nTom 12 févr. 2020\nZoé",
    "Prénom\nLéa\nTom\nZoé",
    "Élèves :\nLéa, Tom, Zoé",
    "CP : Léa, Tom, Zoé",
    "Les Coccinelles\n\nLéa\nTom\nZoé",
    "École Jules Ferry, Lyon\nClasse de CP 2026-2027\nEnseignante : Anne Roy\nLéa\nTom\nZoé\n"
    "Total : 3 élèves\nPage 1/1",
    "Mrs Hill's class\nYear 2\nLéa\nTom\nZoé",
    "MARTIN Léa\nLE GALL Tom\nde LA TOUR Zoé",
    "Léa MARTIN\nTom McDONALD\nZoé D'ARC",
    "MARTIN, Léa\nLE GALL, Tom\nPETIT, Zoé",
    "Les Coccinelles\nMARTIN\tLéa\t12/03/2020\tF\nROUX\tTom\t01/07/2020\tM\nPETIT\tZoé\t\tF",
    "Léa;MARTIN;CP\nTom;ROUX;CE1\nZoé;PETIT;CP",
    "1 MARTIN Léa 12/03/2020 F CP\n2 ROUX Tom 01/07/2020 M CP\n3 PETIT Zoé F 30/11/2020 GS",
    "MARTIN Léa\t12 mars 2020\tLyon\nROUX Tom\t1 juin 2020\tBron\nPETIT Zoé\t2 mai 2020\tLyon",
    "NOM Prénom\nMartin Léa\nLe Gall Tom\nPETIT ZOÉ",
    "N°\tPrénom et nom\n1\tLéa Martin\n2\tTom Le Gall\n3\tZoé Petit",
    "CP;;\n\nN°;Nom;Prénom\n1;Martin;Léa\n2;Roux;Tom\nN°;Nom;Prénom\n3;Petit;Zoé\n3 élèves;;",
    "First Name,Last Name,Email\nLéa,Martin,l@example.org\nTom,Roux,\nZoé,Petit,z@example.org",
    "| Prénom | Nom |\n|---|---|\n| Léa | Martin |\n| Tom | Roux |\n| Zoé | Petit |",
    '"Élève";"Né(e) le";"Sexe";"Classe"\n"MARTIN Léa";"12/03/2020";"Féminin";"CP"\n'
    '"ROUX Tom";"01/07/2020";"Masculin";"CP"\n"PETIT Zoé";"30/11/2020";"Féminin";"CP"',
    "Nom responsable;Prénom responsable;Nom de famille enfant;Prénom enfant\n"
    "MARTIN;Paul;MARTIN;Léa\nBLANC;Anne;MARTIN;Léa\nROUX;Marc;ROUX;Tom\nPETIT;Eve;PETIT;Zoé",
    "Nom Prénom Date de naissance\nMARTIN Léa 12/03/20\nROUX Tom 1/2/20\nROY Zoé 2/2/20",
    "N° NOM PRÉNOM\n1 MARTIN LÉA\n2 ROUX TOM\n3 ROY ZOÉ",
    "Nom\nPrénom\nMARTIN\nLéa\nLE GALL\nTom\nROY\nZoé",
    "CE1 Les Coccinelles\nLéa\nTom\nZoé",
    ONDE,
    ONDE + ONDE,
]

#: The list, what is asked of it with the examples offered, the answer, and the names then.
AMBIGUOUS = [
    ("Léa Martin\nTom Le Gall\nZoé", "order", ["Léa", "Martin", "Léa Martin"], "givenFirst", THREE),
    ("ROUX LÉA\nLE GALL TOM\nROY ZOÉ", "order", ["ROUX", "LÉA", "ROUX LÉA"], "surnameFirst", THREE),
    ("Léa\nMarie Lou", "order", ["Marie", "Lou", "Marie Lou"], "whole", ["Léa", "Marie Lou"]),
    ("Léa Tom Zoé", "order", ["Léa", "Zoé", "Léa Tom Zoé"], "each", THREE),
    ("Martin\tLéa\nRoux\tTom\nPetit\tZoé", "columns", ["Martin", "Léa"], 1, THREE),
    ("Léa, Martin\nTom, Roux\nZoé", "columns", ["Léa", "Martin"], 0, THREE),
    ("Filles : Léa, Tom\nZoé", "columns", ["Léa", "Tom"], "each", THREE),
    ("ROY Léa\tROUX Tom\nPETIT Zoé", "columns", ["ROY Léa", "ROUX Tom"], "each", THREE),
    (
        "Nom;Prénom;Nom;Prénom\nRoy;Léa;Roy;Paul\nRoux;Tom;Roux;Eve\nPetit;Zoé;;",
        "columns",
        ["Léa Roy", "Paul Roy"],
        0,
        THREE,
    ),
    (ONDE + "BLANC;;Noé;;M;;;CE1", "group", ["CE1", "CP Mme Roy"], "CP Mme Roy", THREE),
]

SHORTENED = {
    "MARTIN Léa\nROUX Lea\nPETIT Tom": ["Léa M.", "Lea R.", "Tom"],
    "MARTIN Léa\nMOREAU Léa\nROUX Léa": ["Léa Ma.", "Léa Mo.", "Léa R."],
    "Léa M.\nLéa R\nLéa": ["Léa M.", "Léa R.", "Léa"],
    "Léa 1\nLéa (M)\nTom 6": ["Léa 1", "Léa (M)", "Tom"],
    "Léa\nLéa": ["Léa", "Léa"],
    "Nom;Prénom\nROY;JEAN-BAPTISTE\nLI;Marie Lou\nBA;n'golo": [
        "Jean-Baptiste",
        "Marie Lou",
        "N'Golo",
    ],
    "Nom;Prénom\nMAITRESSE;Ben\nCLASSE;Mai\nPAGE;Élie": ["Ben", "Mai", "Élie"],
    "ليلى\n美玲\nŁucja\nMcKenzie\nअनु": ["ليلى", "美玲", "Łucja", "McKenzie", "अनु"],
    "1 Avril\n2 Mai\n3 maia": ["Avril", "Mai", "Maia"],
    " \n\t\n12\n": [],
}
TITLED = "Classe de CP\nLéa\n\nTotal : 1"
THREE_WORDS = "NOM Prénom\nMartin Jean Paul\nLe Gall Tom"
REFUSED = {
    "Tom\nLÃ©a": "garbled",
    "L\ufffda": "garbled",
    "Léa\n" * 61: "too_many",
    "Léa\n" * 100_000: "too_long",
    "a" * 5000: "too_long",
}


@pytest.fixture(scope="module")
def read():
    plain = [*CLEAR, *(case[0] for case in AMBIGUOUS), *SHORTENED, TITLED, THREE_WORDS, *REFUSED]
    lists = [(text, {}) for text in plain]
    lists += [(text, {asked: answer}) for text, asked, _, answer, _ in AMBIGUOUS]
    readings = in_node(READ_THEM_ALL, lists)
    return lambda text, **answers: readings[lists.index((text, answers))]


def names(reading):
    return [pupil["name"] for pupil in reading["pupils"]]


@pytest.mark.parametrize("text", CLEAR, ids=range(len(CLEAR)))
def test_a_list_gives_the_same_children_however_it_is_laid_out(read, text):
    assert (names(read(text)), read(text)["questions"]) == (THREE, [])


@pytest.mark.parametrize("case", AMBIGUOUS, ids=range(len(AMBIGUOUS)))
def test_an_ambiguous_list_gives_nobody_until_its_question_is_answered(read, case):
    text, asked, examples, answer, children = case
    [question] = read(text)["questions"]

    assert (question["id"], names(read(text))) == (asked, [])
    assert [each["example"] for each in question["options"] if "example" in each] == examples
    assert names(read(text, **{asked: answer})) == children


@pytest.mark.parametrize("text", SHORTENED, ids=range(len(SHORTENED)))
def test_only_as_much_of_a_name_is_kept_as_tells_children_apart(read, text):
    assert names(read(text)) == SHORTENED[text]


def test_every_line_that_gave_no_child_is_reported(read):
    assert read(TITLED)["leftOut"] == ["Classe de CP", "Total : 1"]


def test_a_name_that_could_be_cut_in_two_places_is_marked(read):
    assert [pupil["unsure"] for pupil in read(THREE_WORDS)["pupils"]] == [True, False]


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_more_than_a_class_or_a_list_with_ruined_accents_is_refused(read, text):
    assert (read(text)["problem"], names(read(text))) == (REFUSED[text], [])
