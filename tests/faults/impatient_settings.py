"""These settings give up on a locked database at once, rather than after 20 seconds."""

from tournament.project.settings import *  # noqa: F403
from tournament.project.settings import DATABASES

_options = DATABASES["default"]["OPTIONS"]
if "timeout" in _options:
    _options["timeout"] = 0.2
else:
    _options["options"] = _options["options"].replace("lock_timeout=20s", "lock_timeout=200ms")
