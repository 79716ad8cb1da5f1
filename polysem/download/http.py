"""One URL to one file, with resume, retries and a progress bar."""

from pathlib import Path

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from polysem.progress import progress

ATTEMPTS = 4
FIRST_WAIT_SECONDS = 0.5


def fetch_url(url: str, path: Path) -> None:
    """Raise `httpx.HTTPError` when all tries fail. The next call goes on from `PATH.part`."""
    partial = path.with_name(f"{path.name}.part")
    partial.parent.mkdir(parents=True, exist_ok=True)
    retrying = Retrying(
        retry=retry_if_exception(_may_pass),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(FIRST_WAIT_SECONDS),
        reraise=True,
    )
    retrying(_append, url, partial)
    partial.replace(path)


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error or error.response.status_code in (408, 416, 429)
    return isinstance(error, httpx.TransportError)


def _append(url: str, partial: Path) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity", **({"Range": f"bytes={have}-"} if have else {})}
    with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=30) as response:
        if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            partial.unlink(missing_ok=True)
        response.raise_for_status()
        if response.status_code != httpx.codes.PARTIAL_CONTENT:
            have = 0
        length = response.headers.get("Content-Length")
        total, name = have + int(length) if length else None, url.rpartition("/")[2][-40:]
        with (
            partial.open("ab" if have else "wb") as out,
            progress(
                name, total=total, initial=have, unit="B", unit_scale=True, leave=False
            ) as bar,
        ):
            for chunk in response.iter_bytes():
                bar.update(out.write(chunk))
