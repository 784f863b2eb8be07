from tournament.project.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.empty_view"
