"""Running a job over a stream of texts: batch by batch, in order, on as many cores as are worth starting."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import cache, partial
from itertools import chain, islice
from typing import Protocol, TypeVar

from threadpoolctl import ThreadpoolController

from bats.measuring.batch import TextRefused
from bats.measuring.resources import Resources
from bats.measuring.texts import ParsedTexts
from bats.support.errors import BatsError
from bats.support.markup import Markup

BATCH_CHARACTERS = 100_000
BATCH_TEXTS = 1_000
# A worker needs a second or two to load the parser; fewer batches than this finish sooner without it.
BATCHES_WORTH_A_POOL = 24


class HasText(Protocol):
    @property
    def text(self) -> str | None: ...
    @property
    def markup(self) -> Markup: ...


Item = TypeVar("Item", bound=HasText)
Result = TypeVar("Result")
Job = Callable[[ParsedTexts], Result]


def run(
    job: Job[Result], items: Iterable[Item], resources: Resources, workers: int | None = None
) -> Iterator[tuple[list[Item], Result]]:
    """Yield each batch of items with the job's result. Batches do not depend on the number of workers."""
    if workers is not None and workers < 1:
        raise BatsError(f"The number of workers must be 1 or more, not {workers}.")
    batches = _batches(items)
    worth_a_pool = BATCHES_WORTH_A_POOL if workers is None else 2
    opening = [] if workers == 1 else list(islice(batches, worth_a_pool))
    batches = chain(opening, batches)
    if len(opening) == worth_a_pool and (processes := workers or _cores()) > 1:
        yield from _run_in_pool(job, batches, resources, processes)
    else:
        yield from (_finished(batch, partial(_run_batch, job, *_contents(batch), resources)) for batch in batches)


def _run_in_pool(
    job: Job[Result], batches: Iterator[list[Item]], resources: Resources, workers: int
) -> Iterator[tuple[list[Item], Result]]:
    from loky import get_reusable_executor

    pool = get_reusable_executor(workers, timeout=30, env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"})
    submitted = ((batch, pool.submit(_run_batch, job, *_contents(batch), resources)) for batch in batches)
    try:
        # Only a few batches are in flight, which keeps memory flat however long the input is.
        pending: deque[tuple[list[Item], Future[Result]]] = deque(islice(submitted, 3 * workers))
        while pending:
            batch, future = pending.popleft()
            finished = _finished(batch, future.result)
            pending.extend(islice(submitted, 1))
            yield finished
    except BaseException as error:
        pool.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor):
            raise BatsError("A worker died, perhaps for lack of memory. Try fewer --workers.") from error
        raise


def _finished(batch: list[Item], result: Callable[[], Result]) -> tuple[list[Item], Result]:
    try:
        return batch, result()
    except TextRefused as error:
        item = batch[error.position]
        raise BatsError(f"{getattr(item, 'place', repr((item.text or '')[:40]))}: {error}") from error


def _run_batch(job: Job[Result], texts: list[str | None], markups: list[Markup], resources: Resources) -> Result:
    with _thread_pools().limit(limits=1):  # one core for each worker, and the same sums in all of them
        return job(ParsedTexts.of(texts, markups, resources))


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.text or "")
        if characters >= BATCH_CHARACTERS or len(batch) == BATCH_TEXTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _contents(batch: list[Item]) -> tuple[list[str | None], list[Markup]]:
    return [item.text for item in batch], [item.markup for item in batch]


def _cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


_thread_pools = cache(ThreadpoolController)
