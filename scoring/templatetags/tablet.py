"""Provides what the judge's templates need."""

from django import template

from scoring.tablet.views.shell import asset_url

register = template.Library()


@register.simple_tag(takes_context=True)
def tablet_asset(context: template.Context, name: str) -> str:
    """Returns the address of one of the tablet's files. A scorekeeper has them in a folder beside its page."""
    return f"{context['asset_folder']}{name}" if "asset_folder" in context else asset_url(name)
