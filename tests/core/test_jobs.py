import contextlib
import itertools
import multiprocessing

import pytest

from levelsmith import InputError
from levelsmith.core.jobs import run_jobs
from levelsmith.core.seeds import seed_text


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order_from_an_endless_batch(workers):
    with contextlib.closing(run_jobs(seed_text, itertools.count(), workers)) as results:
        assert list(itertools.islice(results, 50)) == [str(number) for number in range(50)]
    assert not multiprocessing.active_children()


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(InputError, match=r"2\.5"):
        list(run_jobs(seed_text, [0, 1, 2.5], workers=2))


def test_no_workers_is_refused():
    with pytest.raises(InputError, match="workers is 0"):
        run_jobs(seed_text, [], workers=0)
