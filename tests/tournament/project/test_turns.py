import threading
from concurrent.futures import ThreadPoolExecutor

from tournament.project.turns import TakingTurns


def test_short_requests_never_overlap():
    running, seen = [], []

    def application(environ, start_response):
        running.append(environ)
        threading.Event().wait(0.002)
        seen.append(len(running))
        running.pop()
        return [b"ok"]

    turns = TakingTurns(application, longest_turn=60)
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda number: turns({"n": number}, None), range(20)))
    assert (replies, seen) == ([[b"ok"]] * 20, [1] * 20)


def test_a_slow_request_does_not_hold_up_the_rest():
    both_inside = threading.Barrier(2, timeout=30)
    turns = TakingTurns(lambda environ, start_response: [both_inside.wait()], longest_turn=0.01)
    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda _: turns({}, None), range(2))) == [[0], [1]]
