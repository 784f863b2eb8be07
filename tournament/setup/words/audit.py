"""The audit trail in words. Events store an action and its details, so that each reader gets their own language."""

from django.utils.translation import gettext_lazy as _

from tournament.core.words.games import game_words
from tournament.models import AuditEvent
from tournament.setup.words.settings import change_words

ACTIONS = {
    "created": _("Created the tournament"),
    "settings_changed": _("Changed the settings"),
    "setting_changed": _("%(setting)s: from “%(old)s” to “%(new)s”"),
    "champion_changed": _("That made %(other)s the champions, in place of %(one)s"),
    "archived": _("Archived the tournament"),
    "reopened": _("Reopened the tournament"),
    "copied": _("Copied it from %(source)s"),
    "imported": _("Imported it from a file"),
    "organizer_joined": _("Joined as an organizer"),
    "organizer_added": _("Shared the tournament with %(organizer)s"),
    "organizer_removed": _("Removed the organizer %(organizer)s"),
    "pairs_added": _("Added pairs: %(count)s"),
    "pair_changed": _("Changed the details of %(pair)s"),
    "pair_seeded": _("Made %(pair)s seed %(seed)s"),
    "pair_removed": _("Removed %(pair)s"),
    "pair_approved": _("Approved %(pair)s"),
    "pair_withdrew": _("Withdrew %(pair)s"),
    "pair_returned": _("Undid the withdrawal of %(pair)s"),
    "pair_rejoined": _("Let %(pair)s rejoin, with its earlier walkovers standing"),
    "walkover_undone": _("Undid the walkover in %(match)s"),
    "substitution": _("In %(pair)s, %(joining)s came in for %(leaving)s"),
    "results_annulled": _("Annulled the results of %(pair)s"),
    "results_restored": _("Made the results of %(pair)s count again"),
    "pairs_moved": _("Moved to the group “%(group)s”: %(pairs)s"),
    "group_renamed": _("Renamed the group “%(one)s” as “%(other)s”"),
    "places_given": _("Brought in by their place in “%(source)s”: %(pairs)s"),
    "places_lost": _("Took back their place from “%(source)s”: %(pairs)s"),
    "place_declined": _("Noted who declines a place from “%(source)s”: %(pairs)s"),
    "place_accepted": _("Noted who no longer declines a place from “%(source)s”: %(pairs)s"),
    "qualifiers_kept": _("Kept the pairs from “%(source)s”, although its results had changed"),
    "source_forgotten": _("Stopped watching the results of “%(source)s”"),
    "wins_adjusted": _("Adjusted the wins of %(pair)s in “%(stage)s” by %(amount)s (%(reason)s)"),
    "games_won_adjusted": _("Adjusted the games of %(pair)s in “%(stage)s” by %(amount)s (%(reason)s)"),
    "adjustment_removed": _("Removed the adjustment of %(amount)s for %(pair)s in “%(stage)s” (%(reason)s)"),
    "lineup_recorded": _("Recorded who played for %(pair)s in %(match)s: %(players)s"),
    "details_hidden": _("Took phones and identity documents out of public names (pairs: %(count)s)"),
    "details_wiped": _("Wiped the phones and identity documents"),
    "stage_saved": _("Set up the stage “%(stage)s”"),
    "stage_removed": _("Removed the stage “%(stage)s”"),
    "stage_drawn": _("Drew “%(stage)s” (random seed: %(random_seed)s)"),
    "stage_unopposed": _("Left too few pairs in “%(stage)s” for it to be played"),
    "stage_published": _("Published the draw of “%(stage)s”"),
    "draw_taken_back": _("Took back the draw of “%(stage)s”"),
    "draft_outdated": _("Discarded the draft of “%(stage)s”, since the results or the pairs had changed"),
    "draw_kept": _("Kept “%(stage)s” as it was drawn, although the results had changed (%(pairs)s)"),
    "round_paired": _("Paired round %(round)s of “%(stage)s”"),
    "round_cancelled": _("Cancelled round %(round)s of “%(stage)s”"),
    "round_scheduled": _("Set the date of round %(round)s of “%(stage)s”"),
    "round_opened": _("Opened round %(round)s of “%(stage)s”"),
    "calendar_pasted": _("Pasted a calendar for “%(stage)s”"),
    "season_generated": _("Generated the season of “%(stage)s”, from %(when)s"),
    "fixture_set": _("Set the date and venue of %(match)s: %(when)s, %(venue)s"),
    "home_changed": _("Changed the home side: %(match)s"),
    "pairs_swapped": _("Swapped %(one)s and %(other)s"),
    "pair_replaced": _("In “%(stage)s”, gave the place of %(one)s to %(other)s"),
    "pair_taken_out": _("Took %(one)s out of “%(stage)s”, where it no longer had a place"),
    "bye_given": _("Gave a bye to %(pair)s"),
    "late_pair": _("Let %(pair)s join “%(stage)s” late"),
    "tie_lots": _("Drew lots: %(pairs)s (random seed: %(reason)s)"),
    "tie_decision": _("Settled a tie: %(pairs)s (%(reason)s)"),
    "tie_reopened": _("Undid the settling of a tie: %(pairs)s"),
    "playoff_called_off": _("Called off a play-off that was no longer needed: %(pairs)s"),
    "tables_filled": _("Called matches to the free tables: %(count)s"),
    "match_called": _("Called %(match)s to table %(table)s"),
    "match_postponed": _("Postponed %(match)s"),
    "match_resumed": _("Put %(match)s back in the queue"),
    "match_voided": _("Voided the play of %(match)s"),
    "entry_corrected": _("Corrected an entry of %(match)s"),
    "result_entered": _("Entered the result of %(match)s"),
    "result_confirmed": _("Confirmed the result of %(match)s"),
    "result_agreed": _("Agreed with the result of %(match)s"),
    "result_disputed": _("Disputed the result of %(match)s: %(reason)s"),
    "date_proposed": _("Proposed another date for %(match)s"),
    "acta_uploaded": _("Uploaded the acta of %(match)s"),
    "acta_replaced": _("Replaced entries of %(match)s with those of an acta"),
    "tablet_took_over": _("Took over the scoring of %(match)s"),
    "link_created": _("Made a link for %(judge)s"),
    "link_changed": _("Changed the link of %(judge)s"),
    "link_renewed": _("Replaced the link of %(judge)s"),
    "link_revoked": _("Revoked the link of %(judge)s"),
}


def event_text(event: AuditEvent) -> str:
    try:
        is_a_setting = event.action == "setting_changed"
        words = change_words(event.details, game_words(event.tournament.game)) if is_a_setting else dict(event.details)
        return str(ACTIONS[event.action]) % words
    except (KeyError, TypeError, ValueError):  # an imported file may hold anything
        return event.action
