"""A tour of every screen, in French and at its fullest. Each stop yields its name."""

import json

from playwright.sync_api import expect

from tests.deals import deal
from tests.processes import wait_for
from tests.web.deals import QUICK_WIN, SCATTERED
from tests.web.visitor import ApiGuest

CLASS = """
    Marie-Charlotte Amine Léa Noé Inès Gabriel Jade Mohamed Louise Raphaël Ambre Maël Alba Sacha
    Rose Eden Anna Isaac Romy Liam Lina Naël Mia Aaron Agathe Tiago Iris Marius Olivia Ayden
"""
NAMES = CLASS.split()

FOUR_HANDS = deal("4 5 6 20", "0 9 11 15", "C 13 17 24", "2 22 26 30", face_up="7", level=2)
SEVEN_NEARLY = deal("1 3 4 5 6 7 30", "9 12 15 18 21 24 27", face_up="C", level=3)

#: Progress that would take weeks of play.
GARDEN = {
    "skills": [
        {"skill": "next", "chances": 44, "taken": 41, "trend": "up"},
        {"skill": "previous", "chances": 9, "taken": 6, "trend": None},
        {"skill": "between", "chances": 1, "taken": 1, "trend": None},
        {"skill": "across_ten", "chances": 120, "taken": 35, "trend": "down"},
        {"skill": "chameleon", "chances": 3, "taken": 0, "trend": None},
    ],
    "weak_skills": ["across_ten"],
}


def lobby(child):
    child.open().sees("Plus d\u2019options")
    yield "home"
    child.page.locator("summary").click()
    yield "options"
    child.tap("Comment jouer")
    yield "rules"
    child.answer("Fermer")
    child.choose("Niveau", "Niveau 2")
    child.tap("Inviter des amis")
    yield "how-many"
    child.answer("4")
    child.sees("Donne ce code")
    ApiGuest(child.url, NAMES[0]).join(child.page.locator("input[readonly]").input_value())
    child.sees(NAMES[0])
    yield "waiting-room"
    child.go("/me").page.locator("summary").click()
    yield "profile"
    child.go("/game/nothing").sees("introuvable")
    yield "trouble"
    child.go("/replay").sees("Choisir un fichier")
    yield "replay-picker"

    host, public = ApiGuest(child.url), {"visibility": "public"}
    table = host.api("POST", "games", level=2, players=4, bots=["hard"], options=public)
    child.go("/tables").sees("2 places libres")
    yield "public-tables"
    host.api("POST", f"games/{table['id']}/leave")

    nobody_wins = {"declare": "manual", "bot_delay_ms": 5000}
    game = child.api("POST", "games", level=3, bots=["easy"], options=nobody_wins)
    child.api("POST", f"games/{game['id']}/draw", pile="stock")
    child.api("POST", f"games/{game['id']}/discard", card=game["you"]["hand"][0])
    child.api("POST", f"games/{game['id']}/resign")
    child.go("/games").sees("Perdue")
    yield "my-games"
    child.go("/stats").sees("Par niveau")
    yield "statistics"


def table(child):
    def sit_down(*deals, level, others, **options):
        options = {"turn_seconds": 600, **options}
        setup = {"level": level, "players": others + 1, "deals": deals, "options": options}
        game = child.api("POST", "games", **setup)
        guests = [ApiGuest(child.url, name) for name in NAMES[:others]]
        for guest in guests:
            guest.join(f"/{game['invite_code']}")
        child.go(f"/game/{game['id']}")
        return game, guests

    child.open()
    game, guests = sit_down(SCATTERED, level=3, others=2, declare="manual", points_to_win=3)
    child.draw("Défausse")
    child.tap("Rami\u00a0!")
    child.tap("21")
    child.sees("il te manque")
    expect(child.page.locator(".near .run")).to_have_text(["23", "10111213", "2021"])
    yield "table-level-3"
    child.tap("Abandonner")
    yield "resigning"
    child.answer("Abandonner")
    child.sees("Tu as abandonné")
    guests[0].api("POST", f"games/{game['id']}/resign")
    child.tap("Revoir")
    expect(child.page.get_by_role("slider")).to_be_visible()
    child.drop(json.dumps(child.api("GET", f"games/{game['id']}/export")))
    child.sees("non vérifié")
    yield "replay"

    game, guests = sit_down(FOUR_HANDS, level=2, others=3)
    child.draw("Défausse")
    child.sees("Jette la bonne carte")
    yield "table-level-2"
    child.tap("20")
    child.sees("Tu as gagné")
    rematch = guests[0].api("POST", f"games/{game['id']}/rematch", start="when_ready")
    guests[0].api("POST", f"games/{rematch['id']}/ready")
    child.sees("veut rejouer")
    yield "ending"
    child.tap("Rejoins la revanche\u00a0!")
    child.sees("Pas encore")
    yield "ready-check"

    elsewhere, _ = sit_down(QUICK_WIN, level=1, others=1)
    child.sees("À toi")
    sit_down(QUICK_WIN, level=1, others=1)
    child.sees("Va jouer")
    yield "table-level-1-and-a-call"
    child.api("POST", f"games/{elsewhere['id']}/resign")


def coach(child):
    child.open().choose("Niveau", "Niveau 3")
    child.fix_the_deal(SEVEN_NEARLY, coach=True, declare="manual", turn_seconds=600)
    child.tap("Jouer")
    child.tap("Indice")
    child.sees("Prends le Caméléon")
    yield "hint"
    child.api("POST", f"games/{child.game_id}/resign")

    options = {"turn_seconds": 0, "bot_delay_ms": 0}
    game = child.api("POST", "games", level=3, bots=["easy"], deals=[SEVEN_NEARLY], options=options)
    path = f"games/{game['id']}"
    child.api("POST", f"{path}/draw", pile="discard")
    child.api("POST", f"{path}/discard", card="4")
    child.api("POST", f"{path}/resign")
    child.go(f"/review/{game['id']}").sees("Bien vu")
    yield "good-moment"
    child.tap("Suivant")
    child.sees("Regarde")
    yield "last-moment"

    child.page.route("**/progress", lambda route: route.fulfill(json=GARDEN))
    child.tap("Mon jardin")
    child.sees("Tu fais des progrès")
    yield "garden"


def tournament(teacher):
    teacher.open("#/tournaments")
    yield "new-tournament"
    made = teacher.api("POST", "tournaments", level=1, round_count=2)
    path = f"tournaments/{made['id']}"
    for name in NAMES:
        ApiGuest(teacher.url, name).api("POST", "tournaments/join", code=made["invite_code"])
    teacher.go(f"/tournament/{made['id']}").sees("30 joueurs")
    yield "organiser-waiting"
    teacher.tap("Commencer")
    teacher.sees("15 tables en jeu")
    yield "organiser-playing"
    teacher.api("POST", f"{path}/cancel")

    made = teacher.api("POST", "tournaments", level=1, round_count=1)
    path, guests = f"tournaments/{made['id']}", [ApiGuest(teacher.url, n) for n in NAMES[:6]]
    for guest in guests:
        guest.api("POST", "tournaments/join", code=made["invite_code"])
    teacher.api("POST", f"{path}/start")
    for guest in guests[:2] + guests[3:5]:
        guest.api("POST", f"games/{guest.api('GET', 'games')['items'][0]['id']}/ready")
    teacher.api("POST", f"{path}/next-round", round=1)
    wait_for(lambda: teacher.api("GET", path)["result"])
    teacher.go(f"/tournament/{made['id']}").sees("Bravo")
    yield "podium"

    made = guests[0].api("POST", "tournaments", level=1)
    teacher.api("POST", "tournaments/join", code=made["invite_code"])
    teacher.go(f"/tournament/{made['id']}").sees("Tu es dans le tournoi")
    yield "entrant"
