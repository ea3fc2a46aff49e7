"""Finding the default pipeline. Its makers do not publish it on PyPI, so it comes from conda-forge."""

import hashlib
import importlib.metadata
import json
import shutil
import tempfile
from pathlib import Path

from bats.support.errors import BatsError
from bats.support.storage import cache_folder

PACKAGE, VERSION = "en_core_web_sm", "3.8.0"
NAME = f"{PACKAGE}-{VERSION}"
CHANNEL = "conda-forge"


def default_pipeline() -> Path:
    """The folder of the default pipeline: the installed one, or else a cached copy, fetched if need be."""
    for installed in importlib.metadata.distributions(name=PACKAGE):
        if installed.version == VERSION:
            return Path(str(installed.locate_file(f"{PACKAGE}/{NAME}")))
    package = cache_folder() / "pipelines" / NAME
    if not _is_whole(package):
        _fetch(package)
    return package / "site-packages" / PACKAGE / NAME


def _is_whole(package: Path) -> bool:
    """Whether every file of an unpacked conda package has the checksum that its manifest lists."""
    try:
        files = json.loads((package / "info" / "paths.json").read_bytes())["paths"]
        return all(
            hashlib.sha256((package / file["_path"]).read_bytes()).hexdigest() == file["sha256"] for file in files
        )
    except (OSError, ValueError, KeyError):
        return False


def _fetch(package: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from filelock import FileLock

    package.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{package}.lock"), tempfile.TemporaryDirectory(dir=package.parent) as scratch:
        if _is_whole(package):  # another run fetched it while this one waited
            return
        draft = Path(scratch) / "package"
        try:
            # In a thread of its own, since a notebook already runs an event loop in this one.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _download(draft, Path(scratch) / "index")).result()
        except Exception as error:  # rattler's errors share no base class
            raise BatsError(
                f"Could not fetch the parser {NAME} from {CHANNEL} ({' '.join(str(error).split())}). "
                "To work offline, run `bats download` on a connected machine and copy the folder named by "
                f"BATS_CACHE (here: {cache_folder()}), or pass --pipeline."
            ) from error
        shutil.rmtree(package, ignore_errors=True)
        draft.replace(package)


async def _download(folder: Path, index_cache: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client.default_client()
    found = await Gateway(index_cache, client=client).query(
        [CHANNEL], ["noarch"], [f"spacy-model-{PACKAGE} =={VERSION}"], recursive=False
    )
    records = [record for source in found for record in source if record.sha256]
    if not records:
        raise LookupError("the channel does not list it")
    record = max(records, key=lambda record: record.build_number)
    sha256, _ = await download_and_extract(client, record.url, folder)
    if sha256 != record.sha256:  # rattler accepts an expected checksum, but does not enforce it
        raise ValueError("the download does not have the checksum that the channel lists")
