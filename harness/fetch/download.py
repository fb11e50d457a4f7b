"""Downloads over HTTP, with progress, time-outs, retries and a limit on size."""

import time
from http import HTTPStatus
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import requests
from tqdm import tqdm
from urllib3.exceptions import MaxRetryError

TIMEOUTS = (5.0, 20.0)  # Seconds to connect, and seconds of silence after that.
PAUSES = (0.0, 1.0, 3.0)  # Seconds before each attempt.
_CHUNK = 1 << 16
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


class SourceError(Exception):
    """One source failed. The message is what it said."""


class _PassingError(SourceError):
    """A failure that another attempt may get past."""


class Downloader:
    """The downloads of one entry. They share connections, and give up on a dead host only once."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._session = requests.Session()
        self._dead_hosts: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def save(self, url: str, target: Path, size: int) -> None:
        """Write at most `size` bytes from `url` to `target`, or raise SourceError."""
        try:
            host = urlsplit(url).netloc
        except ValueError as error:
            raise SourceError(f"not a URL ({error})") from error
        target.write_bytes(b"")
        for pause in PAUSES:
            if host in self._dead_hosts:
                raise SourceError(self._dead_hosts[host])
            time.sleep(pause)
            try:
                return self._receive(url, target, size)
            except _PassingError as error:
                said = str(error)
            except ValueError as error:
                raise SourceError(f"not a usable URL ({error})") from error
            except requests.RequestException as error:
                said = _root_cause(error)
                # This is how requests reports that it never connected: no network, refused or bad TLS.
                if error.args and isinstance(error.args[0], MaxRetryError):
                    said = self._dead_hosts[host] = f"cannot connect ({said})"
        self._dead_hosts[host] = f"{said}, after {len(PAUSES)} attempts"
        raise SourceError(self._dead_hosts[host])

    def _receive(self, url: str, target: Path, size: int) -> None:
        """One attempt. It goes on from where the last one was cut, if the server can."""
        held = target.stat().st_size
        headers = {"Accept-Encoding": "identity"}  # A range counts the bytes as sent.
        if 0 < held < size:
            headers["Range"] = f"bytes={held}-"
        with self._session.get(url, headers=headers, stream=True, timeout=TIMEOUTS) as response:
            if not response.ok:
                fault = _PassingError if response.status_code in _PASSING_STATUSES else SourceError
                raise fault(f"HTTP {response.status_code} {response.reason}")
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                held = 0
            # disable=None keeps the bar off unless standard error is a terminal.
            bar = tqdm(
                desc=self._label,
                total=size,
                initial=held,
                unit="B",
                unit_scale=True,
                leave=False,
                disable=None,
            )
            with bar, target.open("ab" if held else "wb") as stream:
                for chunk in response.iter_content(_CHUNK):
                    if stream.tell() + len(chunk) > size:
                        raise SourceError(f"sent more than the expected {size:,} bytes")
                    bar.update(stream.write(chunk))


def _root_cause(error: BaseException) -> str:
    """The plain fault beneath the layers that requests and urllib3 wrap around it."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error)
