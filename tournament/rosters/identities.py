"""Says which names are one person's or one club's, and which only may be."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from tournament.rosters.names import search_key

ALIKE = 90  # of 100
_FAMILIAR = {
    "jose": "pepe pep josep pepito pepin chepe",
    "josefa": "pepa pepita",
    "francisco": "fco paco pancho quico francesc fran curro",
    "antonio": "toni antoni tono",
    "manuel": "manolo manel nelo",
    "joaquin": "ximo chimo quim joaquim",
    "vicente": "vicent sento",
    "juan": "joan",
    "luis": "lucho lluis",
    "ignacio": "nacho ignasi",
    "jesus": "chus suso",
    "enrique": "quique kike enric",
    "dolores": "lola dolors",
    "concepcion": "concha conxa conchita",
    "rosario": "charo",
    "amparo": "empar",
    "miguel": "miquel",
    "rafael": "rafa",
    "salvador": "voro",
    "eduardo": "lalo edu",
    "guillermo": "memo guillem",
    "alejandro": "alex alexandre alejo",
    "javier": "javi xavi xavier",
    "maria": "ma mari",
    "jorge": "jordi",
    "pedro": "pere",
    "jaime": "jaume",
    "carlos": "carles",
    "fernando": "fdo nando ferran",
    "alberto": "beto albert",
    "gabriel": "gabi gabo biel",
    "bautista": "batiste bta",
    "fernandez": "fdez",
    "gonzalez": "glez",
    "hernandez": "hdez",
    "rodriguez": "rguez",
    "martinez": "mtnez",
}
# Two names in one word, with each thing that it can stand for.
_RUN_TOGETHER = {
    "juanjo": ("juan jose",),
    "juanma": ("juan manuel",),
    "juanan": ("juan antonio",),
    "juanca": ("juan carlos",),
    "juanfran": ("juan francisco",),
    "josema": ("jose maria", "jose manuel"),
    "chema": ("jose maria", "jose manuel"),
    "josemi": ("jose miguel",),
    "joselu": ("jose luis",),
    "luismi": ("luis miguel",),
    "majo": ("maria jose",),
    "mafer": ("maria fernanda",),
    "maite": ("maria teresa",),
    "maribel": ("maria isabel",),
    "marisa": ("maria luisa",),
    "maricarmen": ("maria carmen",),
}
_RAISED_ENDING = re.compile(r"\.(?=[ªº])")  # "M.ª"
_PARTICLES = {"del", "dels", "els", "las", "les", "los", "the", "and"}
_FORMAL = {familiar: formal for formal, forms in _FAMILIAR.items() for familiar in forms.split()}


@lru_cache(maxsize=2**15)
def identity_key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, accents or spacing."""
    return search_key(name).replace(" ", "")


def care_in_spelling(name: str) -> tuple[bool, int, int]:
    """Scores how carefully a name is written. Of two ways to write one name, the one that scores more is shown."""
    return not (name.islower() or name.isupper()), sum(not letter.isascii() for letter in name), name.count(" ")


def likely_doubles(names: Mapping[int, str]) -> list[tuple[int, int]]:
    """Returns the likeliest first.

    They have the same words in any order, a familiar or a short form, a slip, an initial or a missing surname.
    """
    readings = [(owner, reading) for owner, name in names.items() for reading in _readings(name)]
    words = {place: reading for place, (_owner, reading) in enumerate(readings)}
    by_start: dict[str, dict[int, str]] = defaultdict(dict)
    for place, own in words.items():
        for word in own:
            by_start[word[:3]][place] = " ".join(own)
    scores: dict[tuple[int, int], float] = {}
    for owner, own in readings:
        # A slip spoils one word, so a double shares the start of one of its two rarest.
        for block in sorted((by_start[word[:3]] for word in own if len(word) > 1), key=len)[:2]:
            for place, score in _alike(own, block, words):
                if (other := readings[place][0]) != owner:
                    pair = min(owner, other), max(owner, other)
                    scores[pair] = max(score, scores.get(pair, 0))
    return sorted(scores, key=lambda pair: (-scores[pair], pair))


def words_of(name: str) -> set[str]:
    """Returns the words of a name that could identify somebody by themselves: no initial, and no "de la"."""
    return {word for word in re.findall(r"[^\W\d]{3,}", search_key(name)) if word not in _PARTICLES}


def is_called_after(pair: str, player: str) -> bool:
    """Returns whether a pair's name has any word of the player's, perhaps in a familiar or a short form."""
    own = words_of(player)
    formal = {_FORMAL.get(word, word) for word in own}
    return any(
        _FORMAL.get(word, word) in formal or (len(word) > 3 and any(word in each for each in own))
        for word in words_of(pair)
    )


def _readings(name: str) -> list[list[str]]:
    """Returns a name's words in their formal forms, sorted: once, or once for each meaning of a word like "Josema"."""
    typed = "".join(letter if letter.isalnum() else " " for letter in search_key(_RAISED_ENDING.sub("", name))).split()
    short = next((word for word in typed if word in _RUN_TOGETHER), "")
    rest = [_FORMAL.get(word, word) for word in typed if word != short]
    return [sorted([*rest, *meaning.split()]) for meaning in _RUN_TOGETHER.get(short, ("",))]


def _is_clipped(start: str, own: list[str], other: list[str]) -> bool:
    """Returns whether two names differ only in that `start` is cut short, as "Santi Mas" and "Santiago Mas" do."""
    for word in other:
        if word.startswith(start) and start.isalpha() and 2 < len(start) < len(word) - 1:
            return sorted(word if each == start else each for each in own) == other
    return False


def _alike(own: list[str], block: Mapping[int, str], words: Mapping[int, list[str]]) -> Iterator[tuple[int, float]]:
    from rapidfuzz import fuzz, process  # noqa: PLC0415 - it would slow every start

    numbers, spelt = [word for word in own if word.isdecimal()], {word for word in own if len(word) > 1}
    for _text, score, other in process.extract_iter(" ".join(own), block, scorer=fuzz.ratio, score_cutoff=ALIKE):
        if numbers == [word for word in words[other] if word.isdecimal()]:
            yield other, score
    for other in block if len(own) > 1 else ():
        lacking = spelt.difference(words[other])
        if not lacking and own != words[other]:
            initials = {word[0] for word in words[other] if word not in spelt}
            if initials.issuperset(word for word in own if len(word) == 1):
                yield other, ALIKE
        elif len(lacking) == 1 and _is_clipped(lacking.pop(), own, words[other]):
            yield other, ALIKE
