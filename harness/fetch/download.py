"""Downloads over HTTP, with progress, time-outs, retries and a limit on size."""

import sys
import time
from http import HTTPStatus
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

TIMEOUTS = (5.0, 20.0)  # Seconds to connect, and seconds of silence after that.
PAUSES = (0.0, 1.0, 3.0)  # Seconds before each attempt.
LONGEST_WAIT = 120  # Seconds. A server that asks for more is given up on.
_CHUNK = 1 << 16
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}


class SourceError(Exception):
    """One source failed. The message is what it said."""


class _HostError(SourceError):
    """The host's other files would fail in the same way."""


class _Retry(Retry):
    """urllib3's retries, which say so when a server asks for a wait, and do not wait for long."""

    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        try:
            seconds = super().get_retry_after(response)
        except InvalidHeader:
            return None
        if seconds and seconds > LONGEST_WAIT:
            raise _HostError(f"HTTP {response.status}: it asks for a wait of {seconds:,.0f} seconds")
        if seconds:
            tqdm.write(f"The server asks for a wait of {seconds:.0f} s before the next attempt.", sys.stderr)
        return seconds


class Downloader:
    """The downloads of one entry. They share connections, and give up on a dead host only once."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._session = requests.Session()
        retry = _Retry(
            total=len(PAUSES) - 1,
            connect=0,  # No network, a refusal or bad TLS will not pass.
            other=0,
            status_forcelist=_PASSING_STATUSES,
            backoff_factor=PAUSES[1],
            raise_on_status=False,
        )
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))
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
        if host in self._dead_hosts:
            raise SourceError(self._dead_hosts[host])
        try:
            self._resuming(url, target, size)
        except _HostError as error:
            self._dead_hosts[host] = str(error)
            raise

    def _resuming(self, url: str, target: Path, size: int) -> None:
        """urllib3 retries until a response starts. A body that is then cut short is for us to resume."""
        target.write_bytes(b"")
        for pause in PAUSES:
            time.sleep(pause)
            try:
                return self._receive(url, target, size)
            except requests.RequestException as error:
                said = _root_cause(error)
        raise _HostError(f"{said}, after {len(PAUSES)} attempts")

    def _response(self, url: str, headers: dict[str, str]) -> requests.Response:
        try:
            response = self._session.get(url, headers=headers, stream=True, timeout=TIMEOUTS)
        except ValueError as error:
            raise SourceError(f"not a usable URL ({error})") from error
        except requests.RequestException as error:
            raise _HostError(f"cannot connect ({_root_cause(error)})") from error
        if response.ok:
            return response
        response.close()
        said = f"HTTP {response.status_code} {response.reason}"
        if response.status_code in _PASSING_STATUSES:
            raise _HostError(f"{said}, after {len(PAUSES)} attempts")
        raise SourceError(said)

    def _receive(self, url: str, target: Path, size: int) -> None:
        """One attempt. It goes on from where the last one was cut, if the server can."""
        held = target.stat().st_size
        headers = {"Accept-Encoding": "identity"}  # A range counts the bytes as sent.
        if 0 < held < size:
            headers["Range"] = f"bytes={held}-"
        with self._response(url, headers) as response:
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
