"""Makes an example that is still to come, with all that an event's page can show. Its pictures are drawn here."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from io import BytesIO

from django.contrib.auth.models import User
from django.utils import timezone
from PIL import Image, ImageDraw, ImageFont

from tournament.entrants.services.singles import add_singles
from tournament.event.services import store_picture
from tournament.models import Picture, Stage, Tournament
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import create_tournament

CLUBS = {"La Tola": "#a3281f", "San Roque": "#1d4f91", "La Floresta": "#17573b"}
SPONSORS = {"Panadería La Espiga": "#8a5a00", "Radio del Barrio": "#5b2a86"}
PAIRS = (
    "María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio",
    "Rosa Quishpe / Segundo Toapanta",
    "Los Compadres",
    "Las de la Esquina",
    "Inés Paredes / Wilson Cevallos",
)
SINGLES = ("Blanca Simbaña", "Galo Terán", "Nelly Pazmiño")
DESCRIPTION = """El campeonato de cada año, **abierto a todo el vecindario**.

- Dos vidas por pareja, a dos chicas ganadas
- Canelazo y empanadas desde las 18:00"""
TERMS = """1. Cada pareja se presenta quince minutos antes.
2. La inscripción se paga en la mesa, antes del sorteo.
3. Las decisiones del juez de aguas son inapelables."""


def event_example(owner: User) -> None:
    tournament = Tournament(slug="demo-barrio", name="Cuarenta del barrio", game="cuarenta")
    if Tournament.objects.filter(slug=tournament.slug).exists():
        return
    tournament.time_zone, tournament.venue = "America/Guayaquil", "Casa barrial de La Tola, Quito"
    day = timezone.localdate(timezone=tournament.zone) + timedelta(weeks=3)
    tournament.starts_at = datetime.combine(day, time(19), tournament.zone)
    tournament.signup_is_open, tournament.signup_closes_at = True, tournament.starts_at - timedelta(days=2)
    tournament.description, tournament.terms = DESCRIPTION, TERMS
    tournament.fee_cents, tournament.currency, tournament.contact = 500, "$", "Doña Rosa, en la casa barrial"
    tournament.fee_is_per_player = True
    tournament.prizes = "1.º: 60% del pozo y trofeo\n2.º: 40% del pozo\n3.º: una canasta"
    pairs = [Pair(name, club=list(CLUBS)[place % len(CLUBS)]) for place, name in enumerate(PAIRS)]
    pairs[1] = replace(pairs[1], phone="0990000000", email="rosa@example.org")  # for the organizer's eyes alone
    create_tournament(tournament, owner, tables=4, pairs=pairs, stages=[Stage(format="lives")])
    actor = owner.get_username()
    add_singles(tournament, [Pair(name) for name in SINGLES], actor)
    store_picture(tournament, Picture.Kind.LOGO, "", _badge("40", "#12402c"), actor)
    for kind, colours in ((Picture.Kind.CREST, CLUBS), (Picture.Kind.SPONSOR, SPONSORS)):
        for name, colour in colours.items():
            initials = "".join(word[0] for word in name.split() if word.istitle())
            store_picture(tournament, kind, name, _badge(initials, colour), actor)
    store_picture(tournament, Picture.Kind.SPONSOR, "Ferretería Don Lucho", b"", actor)


def _badge(letters: str, colour: str) -> bytes:
    image, file = Image.new("RGBA", (384, 384)), BytesIO()
    pen = ImageDraw.Draw(image)
    pen.ellipse((12, 12, 372, 372), colour, "#f0c75e", 20)
    pen.text((192, 192), letters, "#fff", ImageFont.load_default(380 // len(letters) - 10), "mm")
    image.reduce(2).save(file, "PNG")
    return file.getvalue()
