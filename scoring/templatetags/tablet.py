"""Provides what the judge's templates need."""

from django import template

from scoring.tablet.views.shell import asset_url

register = template.Library()
register.simple_tag(asset_url, name="tablet_asset")
