from tournament.models.access import ApiToken, Invitation, JudgeLink, PairLink, SiteSettings
from tournament.models.entrant import Entrant
from tournament.models.erasure import Erasure
from tournament.models.hosting import AbuseReport, Registration
from tournament.models.league import Adjustment, CancelledFixture, DateProposal
from tournament.models.mail import Mail
from tournament.models.match import Match, Slot
from tournament.models.picture import Picture, PictureFile
from tournament.models.qualifiers import QualifierSource
from tournament.models.rate import RateCount
from tournament.models.receipt import FormReceipt
from tournament.models.revocation import Revocation
from tournament.models.series import Club, Player, Series, Split
from tournament.models.stage import Group, Round, Seed, Stage
from tournament.models.tournament import AuditEvent, Table, Tournament

__all__ = [
    "AbuseReport",
    "Adjustment",
    "ApiToken",
    "AuditEvent",
    "CancelledFixture",
    "Club",
    "DateProposal",
    "Entrant",
    "Erasure",
    "FormReceipt",
    "Group",
    "Invitation",
    "JudgeLink",
    "Mail",
    "Match",
    "PairLink",
    "Picture",
    "PictureFile",
    "Player",
    "QualifierSource",
    "RateCount",
    "Registration",
    "Revocation",
    "Round",
    "Seed",
    "Series",
    "SiteSettings",
    "Slot",
    "Split",
    "Stage",
    "Table",
    "Tournament",
]
