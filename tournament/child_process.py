"""Runs in the process that `run_in_process` starts. A process is started for each picture, so it imports little."""

import gc
import os
import pickle
import sys
from importlib import import_module

if sys.platform == "linux":
    import resource

NICENESS = 10
# For every process of Tanteo's. With Python's 700, a start or one table of standings sets off dozens of collections.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
PROGRESS, RESULT, ERROR = "progress", "result", "error"


def main(name: str) -> None:
    """Calls the function of that dotted name with the arguments on standard input, and sends back what it gives."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing printed gets into the answer

    def send(kind: str, value: object) -> None:
        try:
            pickle.dump((kind, value), pipe)
            pipe.flush()
        except OSError:  # the server was killed
            os._exit(1)

    megabytes, is_background, setup = pickle.load(sys.stdin.buffer)
    _restrict(megabytes, is_background)
    if setup:
        setup()
    arguments, raises, reports_progress = pickle.load(sys.stdin.buffer)
    options = {"on_progress": lambda value: send(PROGRESS, value)} if reports_progress else {}
    module, _dot, function = name.rpartition(".")
    try:
        answer = RESULT, getattr(import_module(module), function)(*arguments, **options)
    except raises as error:
        answer = ERROR, error
    sys.stdout.flush()
    send(*answer)


def _restrict(megabytes: int, is_background: bool) -> None:
    if sys.platform == "linux":  # there the system refuses the memory, before any of it is taken
        _soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if hard == resource.RLIM_INFINITY or megabytes * 2**20 < hard:  # the site's owner may have set a lower one
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform != "win32" and is_background:
        os.nice(NICENESS)


if __name__ == "__main__":
    main(sys.argv[1])
