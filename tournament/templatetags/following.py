"""Tags and filters of the public pages."""

from datetime import datetime

from django import template
from django.http import HttpRequest
from django.utils.formats import date_format

from tournament.addresses import shared_origin
from tournament.selectors.public.group_tables import group_tables, runners_up, tie_decisions
from tournament.wording.next_match import WHEN

register = template.Library()
register.filter("group_tables", group_tables)
register.filter("runners_up", runners_up)
register.filter("tie_decisions", tie_decisions)


@register.filter(expects_localtime=True)
def when(moment: datetime) -> str:
    return date_format(moment, WHEN)


@register.simple_tag
def site_origin(request: HttpRequest) -> str:
    return shared_origin(request)
