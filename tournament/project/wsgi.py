import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.db import connection

from tournament.backups.servers import announce_serving
from tournament.server.live_cache import LiveCache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")

_django = get_wsgi_application()
if connection.vendor == "postgresql":
    announce_serving()
import_module("tournament.core.services.mail_delivery").keep_delivering()  # it needs Django set up
application = LiveCache(_django)
