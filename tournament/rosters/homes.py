"""Reads the weekday and the hour at which a pair plays at home, as people write them."""

import re

from tournament.rosters.names import search_key

_DAYS = (
    "lunes lun lu dilluns dl monday mon",
    "martes mar ma dimarts dt tuesday tue tues",
    "miercoles mie mier mi dimecres dc wednesday wed",
    "jueves jue ju dijous dj thursday thu thur thurs",
    "viernes vie vi divendres dv friday fri",
    "sabado sab sa dissabte ds saturday sat",
    "domingo dom do diumenge dg sunday sun",
)
_WEEKDAYS = {word + plural: day for day, words in enumerate(_DAYS) for word in words.split() for plural in ("", "s")}
_FILLER = re.compile(r"\b(?:los|els?|las?|les|a|al|at|on|cada|every|todos|tots|por|per|de|del)\b")
_EVENING = re.compile(r"(?<![a-z])(?:p\.? ?m\b\.?|(?:tarde|vesprada|tarda|noche|nit|evening|night)s?\b)")
_MORNING = re.compile(r"(?<![a-z])(?:a\.? ?m\b\.?|(?:manana|mati|morning)s?\b)")
_HOUR = re.compile(r"([0-9]{1,2})(?: ?[:.,'h] ?([0-5][0-9])(?::00)?)? ?(?:h|hs|hrs?|horas|hores)?")
_NOON = 12


def day_and_hour(text: str) -> tuple[int | None, str] | None:
    """Reads "viernes", "21.30 h" or "divendres a les 22:00". It returns None unless all of it is understood."""
    key = search_key(text)
    is_evening, is_morning = bool(_EVENING.search(key)), bool(_MORNING.search(key))
    rest = _FILLER.sub(" ", _MORNING.sub(" ", _EVENING.sub(" ", key)))
    days = {_WEEKDAYS[word] for word in re.findall("[a-z]+", rest) if word in _WEEKDAYS}
    rest = re.sub("[a-z]+", lambda word: "" if word[0] in _WEEKDAYS else word[0], rest).strip(" .,-()")
    hour = _hour(rest, is_evening=is_evening, is_morning=is_morning) if rest else ""
    if len(days) > 1 or hour is None or not (days or hour):
        return None
    return min(days, default=None), hour


def _hour(text: str, *, is_evening: bool, is_morning: bool) -> str | None:
    found = _HOUR.fullmatch(text)
    if not found or int(found[1]) >= 2 * _NOON:
        return None
    hour = int(found[1])
    if (is_evening or is_morning) and hour in (0, _NOON):  # "las 12 de la noche" is not "12 pm"
        return None
    return f"{hour + _NOON * (is_evening and hour < _NOON):02}:{found[2] or '00'}"
