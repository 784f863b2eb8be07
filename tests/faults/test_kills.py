import random
import time

import pytest

from tests.faults.processes import kill
from tests.faults.writers import await_progress, writers_at_work

pytestmark = pytest.mark.slow

KILLS = 20


def test_killing_the_server_loses_no_acknowledged_entry_and_doubles_none(site):
    chance = random.Random(1)
    with writers_at_work(site) as writers:
        for _ in range(KILLS):
            await_progress(writers)
            time.sleep(chance.uniform(0, 0.05))
            kill(site)
            site.start()
        await_progress(writers)

    assert sum(writer.interrupted for writer in writers) >= KILLS
    for writer in writers:
        assert writer.stored(site) == writer.acknowledged
    verified = site.run("verify")
    assert verified.returncode == 0, verified.stdout
