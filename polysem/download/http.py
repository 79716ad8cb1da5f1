"""One URL to one file, with resume, retries and a progress bar."""

import sys
import time
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception

from polysem.core.errors import PolysemError
from polysem.core.progress import progress

# A busy host gets about six minutes in all. One that cannot be reached at all gets seconds.
ATTEMPTS, UNREACHED_ATTEMPTS = 10, 3
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 1, 120
LONGEST_ASKED_SECONDS = 3600  # a host that asks for more is not waited for
TIMEOUT, SHORT_TIMEOUT = httpx.Timeout(30, connect=10), httpx.Timeout(2)


def fetch_url(url: str, path: Path, is_patient: bool = True) -> None:
    """Raise `httpx.HTTPError` when all tries fail. The next call goes on from `PATH.part`."""
    partial = path.with_name(f"{path.name}.part")
    partial.parent.mkdir(parents=True, exist_ok=True)
    retrying = Retrying(
        sleep=_pause, retry=retry_if_exception(_may_pass), stop=_is_last, wait=_wait, reraise=True
    )
    with _client(TIMEOUT if is_patient else SHORT_TIMEOUT) as client:
        if is_patient:
            retrying(_append, client, url, partial)
        else:
            _append(client, url, partial)
    partial.replace(path)


def _client(timeout: httpx.Timeout) -> httpx.Client:
    try:
        return httpx.Client(follow_redirects=True, timeout=timeout)
    except (ValueError, httpx.InvalidURL) as error:
        raise PolysemError(
            f"the proxy in the environment cannot be used ({error}): give it as http://, https://, "
            "socks5:// or socks5h://, or unset ALL_PROXY, HTTPS_PROXY and HTTP_PROXY"
        ) from None


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        response = error.response
        is_busy = response.status_code in (408, 416, 429) or "Retry-After" in response.headers
        return response.is_server_error or is_busy
    return isinstance(error, httpx.TransportError)


def _is_last(state: RetryCallState) -> bool:
    error = state.outcome and state.outcome.exception()
    is_unreached = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
    attempts = UNREACHED_ATTEMPTS if is_unreached else ATTEMPTS
    return state.attempt_number >= attempts or state.upcoming_sleep > LONGEST_ASKED_SECONDS


def _wait(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = _asked_seconds(error.response) if isinstance(error, httpx.HTTPStatusError) else 0
    backoff = min(FIRST_WAIT_SECONDS * 2.0 ** (state.attempt_number - 1), LONGEST_WAIT_SECONDS)
    return max(asked, backoff)


def _asked_seconds(response: httpx.Response) -> float:
    """`Retry-After` holds seconds or a date."""
    value = response.headers.get("Retry-After", "")
    try:
        return (
            int(value)
            if value.isdecimal()
            else parsedate_to_datetime(value).timestamp() - time.time()
        )
    except ValueError:
        return 0


def _pause(seconds: float) -> None:
    if seconds > 5:
        print(f"the download failed for now: trying again in {seconds:.0f} s", file=sys.stderr)
    time.sleep(seconds)


def _append(client: httpx.Client, url: str, partial: Path) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity", **({"Range": f"bytes={have}-"} if have else {})}
    with client.stream("GET", url, headers=headers) as response:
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
