import os

from django.core.wsgi import get_wsgi_application

from tournament.project.live_cache import LiveCache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.project.settings")

application = LiveCache(get_wsgi_application())
