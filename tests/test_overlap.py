import signal
import sys
import threading
from itertools import count, islice

import pytest

from polysem.core.cache import resumed
from polysem.core.overlap import Overlapped, giving_way
from polysem.core.progress import steps

PATIENCE = 60  # seconds, after which a test fails instead of hanging


def answers(work, batches):
    with Overlapped(work, batches) as overlapped:
        yield from map(overlapped.answer, overlapped)


def test_a_batch_runs_while_the_one_before_it_is_encoded_and_the_order_stays():
    is_done = [threading.Event() for _ in range(3)]

    def work(batch):
        if batch == 1:
            with giving_way():
                assert is_done[2].wait(PATIENCE)
        is_done[batch].set()
        return -batch

    usual, threads = sys.getswitchinterval(), set(threading.enumerate())
    assert list(answers(work, range(3))) == [0, -1, -2]
    assert sys.getswitchinterval() == pytest.approx(usual, abs=2e-6)
    assert set(threading.enumerate()) <= threads


def test_only_one_batch_is_read_ahead():
    batches = count()
    assert list(islice(answers(str, batches), 5)) == list("01234")
    assert next(batches) == 6


@pytest.mark.parametrize("broken", range(4))
@pytest.mark.parametrize("is_unreadable", [False, True])
def test_an_error_comes_after_the_answers_before_it(broken, is_unreadable):
    def checked(batch):
        if batch == broken:
            raise ValueError(f"batch {batch}")
        return batch

    found = answers(int, map(checked, range(4))) if is_unreadable else answers(checked, range(4))
    assert list(islice(found, broken)) == list(range(broken))
    with pytest.raises(ValueError, match=f"batch {broken}"):
        next(found)


def test_a_journal_s_batches_are_not_done_again(tmp_path):
    def run(size):
        def work(batch):
            done.append(batch)
            return 2 * batch

        done = []
        with Overlapped(work, range(size)) as overlapped:
            found = list(resumed(tmp_path / "journal", overlapped, overlapped.answer))
        return found, sorted(done)

    assert run(3) == ([0, 2, 4], [0, 1, 2])
    assert run(7) == ([0, 2, 4, 6, 8, 10, 12], [3, 4, 5, 6])


def test_a_batch_may_be_passed_over():
    with Overlapped(str, range(7)) as overlapped:
        assert [overlapped.answer(batch) for batch in overlapped if batch != 3] == list("012456")


@pytest.fixture
def interruptible():
    """A shell's background job ignores Ctrl-C, and would wait for it for ever."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_the_batches_that_are_being_encoded(interruptible):
    main, threads = threading.get_ident(), set(threading.enumerate())

    def work(batch):
        with giving_way():
            if batch == 2:
                signal.pthread_kill(main, signal.SIGINT)
            for _ in steps("", count() if batch else []):
                pass

    with pytest.raises(KeyboardInterrupt):
        list(answers(work, range(5)))
    assert set(threading.enumerate()) <= threads
