"""An example driver: puts `poll_selector` behind the protocol of docs/drivers.md.

    nio-conform check --subject 'exec:python3 conformance/drivers/python/driver.py'

It has the first two stages of that page, on Unix sockets and pipes. It needs Python 3.11.
"""

import contextlib
import os
import platform
import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from poll_selector import Channel, Key, Ops, Refused, Selector

Result = None | bool | int | str | Ops | Key | set[Key]

POLL_CALLS = {"7", "271"} if platform.machine() == "x86_64" else {"73"}
LONGEST_POLL_MS = 2**31 - 1


class Selection:
    """A blocking selection, on a thread of its own."""

    threads = ThreadPoolExecutor(max_workers=1024)

    def __init__(self, selector: Selector) -> None:
        thread: Future[int] = Future()

        def select() -> int:
            thread.set_result(threading.get_native_id())
            return selector.select(None)

        self.count = self.threads.submit(select)
        self.task = Path(f"/proc/self/task/{thread.result()}")

    def settle(self) -> None:
        """Waits until the selection has returned, or the kernel says that it sleeps in poll."""
        while not self.count.done():
            state = (self.task / "stat").read_text().rpartition(")")[2].split()[0]
            if state == "S" and (self.task / "syscall").read_text().split()[0] in POLL_CALLS:
                return
            os.sched_yield()


def open_channel(kind: str) -> tuple[Channel, int]:
    """A channel, and the descriptor of its peer."""
    match kind:
        case "unix":
            ours, peer = (end.detach() for end in socket.socketpair())
            valid_ops = Ops.READ | Ops.WRITE | Ops.CONNECT
        case "pipe-source":
            (ours, peer), valid_ops = os.pipe(), Ops.READ
        case "pipe-sink":
            (peer, ours), valid_ops = os.pipe(), Ops.WRITE
        case _:
            raise Refused("Unsupported")
    os.set_blocking(ours, False)
    os.set_blocking(peer, False)
    return Channel(ours, valid_ops), peer


def exhaust(transfer: Callable[[], bytes | int]) -> None:
    """Reads or writes until the stream ends or fails, or the call would block."""
    with contextlib.suppress(OSError):
        while transfer():
            pass


def parse_ops(text: str) -> Ops:
    return Ops(sum(Ops[word].value for word in text.split("|") if word != "none"))


class Scenario:
    """Everything that was made since the last `reset`."""

    def __init__(self) -> None:
        self.selectors: dict[str, Selector] = {}
        self.channels: dict[str, Channel] = {}
        self.keys: dict[str, Key] = {}
        self.key_names: dict[Key, str] = {}
        self.peers: dict[str, int] = {}
        self.selections: dict[str, Selection] = {}

    def answer(self, words: list[str]) -> str:
        try:
            result = self.show(self.perform(words))
        except Refused as refusal:
            result = f"!{refusal}"
        except KeyError:
            result = "!Illegal"
        for selection in self.selections.values():
            selection.settle()
        return result

    def perform(self, words: list[str]) -> Result:
        selectors, channels, keys = self.selectors, self.channels, self.keys
        match words:
            case ["selector", s]:
                selectors[s] = Selector()
            case ["channel", c, kind]:
                channels[c], self.peers[c] = open_channel(kind)
            case ["close", name]:
                (selectors.get(name) or channels[name]).close()
            case ["is-open", name]:
                return (selectors.get(name) or channels[name]).is_open
            case ["registered", c]:
                return bool(channels[c].keys)
            case ["key-for", c, s]:
                return channels[c].keys.get(selectors[s], "none")

            case ["register", k, c, s, ops, *n]:
                key = channels[c].register(selectors[s], parse_ops(ops), int(n[0]) if n else None)
                keys[self.key_names.setdefault(key, k)] = key
                return key
            case ["set-interest", k, ops]:
                keys[k].check_valid().interest = keys[k].channel.check(parse_ops(ops))
            case ["interest", k]:
                return keys[k].check_valid().interest
            case ["ready", k]:
                return keys[k].check_valid().ready
            case ["attachment", k]:
                return "none" if keys[k].attachment is None else keys[k].attachment
            case ["valid", k]:
                return keys[k].valid
            case ["cancel", k]:
                keys[k].valid = False

            case ["keys", s]:
                return selectors[s].check_open().keys
            case ["selected", s]:
                return selectors[s].check_open().selected
            case ["remove", k]:
                selected = keys[k].selector.check_open().selected
                was_selected = keys[k] in selected
                selected.discard(keys[k])
                return was_selected
            case ["clear", s]:
                selectors[s].check_open().selected.clear()

            case ["select-now", s]:
                return selectors[s].select(0)
            case ["select", s, ms]:
                start = time.monotonic()
                count = selectors[s].select(min(int(ms), LONGEST_POLL_MS))
                expired = time.monotonic() - start >= int(ms) / 1000
                return "timeout" if count == 0 and expired else count
            case ["select", s]:
                self.selections[s] = Selection(selectors[s])
                return self.join(s)
            case ["join", s]:
                return self.join(s)
            case ["wakeup", s]:
                selectors[s].wakeup()

            case ["peer-send", c]:
                with contextlib.suppress(OSError):
                    os.write(self.peers[c], b"x")
            case ["drain", c]:
                exhaust(lambda: os.read(channels[c].fd, 1 << 16))
            case ["fill", c]:
                exhaust(lambda: os.write(channels[c].fd, bytes(1 << 16)))
            case ["peer-drain", c]:
                exhaust(lambda: os.read(self.peers[c], 1 << 16))
            case ["peer-close", c]:
                os.close(self.peers.pop(c))
            case _:
                raise Refused("Unsupported")
        return None

    def join(self, s: str) -> Result:
        self.selections[s].settle()
        if not self.selections[s].count.done():
            return "blocked"
        return self.selections.pop(s).count.result()

    def show(self, result: Result) -> str:
        match result:
            case None:
                return "ok"
            case bool():
                return str(result).lower()
            case Ops():
                return result.name or "none"
            case Key():
                return self.key_names.get(result, "unknown-key")
            case set():
                return "{" + " ".join(map(self.show, result)) + "}"
            case _:
                return str(result)

    def close(self) -> None:
        for selector in self.selectors.values():
            selector.close()
        for selection in self.selections.values():
            selection.count.exception()
        for channel in self.channels.values():
            channel.close()
        for peer in self.peers.values():
            os.close(peer)


def main() -> None:
    scenario = Scenario()
    for line in sys.stdin:
        if line.strip() == "reset":
            scenario.close()
            scenario = Scenario()
            print("ok", flush=True)
        else:
            print(scenario.answer(line.split()), flush=True)
    scenario.close()


if __name__ == "__main__":
    main()
