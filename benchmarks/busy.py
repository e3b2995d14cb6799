"""How long a player's tap takes while other people keep the server busy."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial

from benchmarks import table
from benchmarks.browser import Browser
from benchmarks.suite import FIGHTER

OTHERS = 8
IMPORTED_FIGURES = 200
SECONDS_BETWEEN_TAPS = 0.1

Work = Callable[[], object]


def crowds(port: int) -> dict[str, Callable[[], AbstractContextManager[None]]]:
    return {
        "stalled uploads": partial(_stalling, port),
        "PDFs": partial(_repeating, port, _pdf),
        "advices": partial(_repeating, port, _advice),
        f"imports of {IMPORTED_FIGURES} figures": partial(_repeating, port, _import),
    }


def time_taps(port: int, crowd: AbstractContextManager[None], rounds: int) -> list[float]:
    character, seconds = _new_character(browser := Browser(port)), []
    with crowd:
        for turn in range(rounds):
            time.sleep(SECONDS_BETWEEN_TAPS)
            seconds.append(browser.post(f"{character}play/", htmx=True, do=f"wounds:{-1 if turn % 2 else 1}").seconds)
    return seconds


@contextmanager
def _stalling(port: int) -> Iterator[None]:
    head = b"POST /api/v1/evaluate/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    with ExitStack() as stack:
        for _ in range(OTHERS):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            connection.sendall(head + b"Content-Length: 1000\r\n\r\n{")
        yield


@contextmanager
def _repeating(port: int, prepare: Callable[[Browser], Work]) -> Iterator[None]:
    is_over = threading.Event()

    def repeat(work: Work) -> None:
        while not is_over.is_set():
            work()

    with ThreadPoolExecutor(OTHERS) as pool:
        others = pool.map(repeat, [prepare(Browser(port)) for _ in range(OTHERS)])
        try:
            yield
        finally:
            is_over.set()
        list(others)  # Raises if any was refused, which would flatter the result.


def _new_character(browser: Browser) -> str:
    table.sign_up(browser)
    return browser.post("/characters/new/", start=table.quick_starts(browser)[FIGHTER]).location.removesuffix("build/")


def _pdf(browser: Browser) -> Work:
    return partial(browser.get, f"{_new_character(browser)}export/?as=pdf")


def _advice(browser: Browser) -> Work:
    return partial(browser.get, f"{_new_character(browser)}odds/", htmx=True)


def _import(browser: Browser) -> Work:
    text = "Guard\nST 12, DX 12, IQ 8\nTalents: Sword, Shield\nWeapons: broadsword\n\n" * IMPORTED_FIGURES
    return partial(browser.post_json, "/api/v1/import/preview/", {"text": text})
