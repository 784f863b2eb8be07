"""Pictures that an earlier version stored with each tournament."""

import shutil
from pathlib import Path

from django.db.migrations.executor import MigrationExecutor

from tournament.backups.databases import FILE_ALIAS, connect, opened
from tournament.models import Picture, PictureFile

COPIES = """
INSERT INTO tournament_picture (tournament_id, kind, name, digest, encoded)
SELECT tournament_id, 'crest', 'El Pilar', digest, encoded FROM tournament_picture
UNION ALL SELECT tournament_id, 'sponsor', 'Bar Pepe', '', '' FROM tournament_picture
"""


def test_copies_of_a_picture_come_to_share_one_file(django_db_blocker, django_db_setup, tmp_path):
    file = shutil.copy(Path(__file__).parents[2] / "fixtures/0.2.0/tanteo.sqlite3", tmp_path)
    with connect(file) as old:
        [(digest, encoded)] = old.execute("SELECT digest, encoded FROM tournament_picture")
        old.executescript(COPIES)
    with django_db_blocker.unblock(), opened(file) as database:
        executor = MigrationExecutor(database)
        executor.migrate(executor.loader.graph.leaf_nodes())
        assert list(PictureFile.objects.using(FILE_ALIAS).values_list("digest", "encoded")) == [(digest, encoded)]
        assert [each.digest for each in Picture.objects.using(FILE_ALIAS)] == [digest, digest, ""]
