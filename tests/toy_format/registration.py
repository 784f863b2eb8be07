"""Stands for the toy format's line in the registry. pytest loads it as a plugin, before the API is built."""

from tests.toy_format.strikes import Strikes
from tournament.formats.registry import FORMATS

FORMATS[Strikes.name] = Strikes()
