"""The site's settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tournament.project.build_hook import prepare

for name in ("DATABASE_URL", "TANTEO_URL", "TANTEO_LANGUAGE", "TANTEO_SECRET_KEY", "TANTEO_DEBUG", "TANTEO_RUN_KEY"):
    os.environ.pop(name, None)
for name in ("TANTEO_EMAIL_URL", "TANTEO_REGISTRATION"):
    os.environ.pop(name, None)
os.environ["TANTEO_DATA"] = tempfile.mkdtemp(prefix="tanteo-tests-")
os.environ["TANTEO_HOST"] = "127.0.0.1"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # or each server would ask this computer to stay awake
atexit.register(shutil.rmtree, os.environ["TANTEO_DATA"], ignore_errors=True)
if "PYTEST_XDIST_WORKER" not in os.environ:
    prepare(Path(__file__).parents[1])

if os.environ.get("TANTEO_TEST_POSTGRES"):
    os.environ["DATABASE_URL"] = os.environ["TANTEO_TEST_POSTGRES"]

from tournament.project.settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)  # the servers and commands that tests start choose their own

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CHECK_IMPORTS_APART = False
