"""The selector under test: Java NIO's semantics over poll(2), for Linux."""

from __future__ import annotations

import enum
import os
import select
from dataclasses import dataclass, field


class Refused(Exception):
    """A call that the selector must refuse. Its text is the name of Java's exception."""


class Ops(enum.Flag):
    READ = enum.auto()
    WRITE = enum.auto()
    CONNECT = enum.auto()
    ACCEPT = enum.auto()


NO_OPS = Ops(0)
EVENTS = {Ops.READ: select.POLLIN, Ops.WRITE: select.POLLOUT}


@dataclass(eq=False)
class Channel:
    """Owns a descriptor that is connected already."""

    fd: int
    valid_ops: Ops
    is_open: bool = True
    keys: dict[Selector, Key] = field(default_factory=dict)

    def check(self, ops: Ops) -> Ops:
        if ops not in self.valid_ops:
            raise Refused("IllegalArgument")
        return ops

    def register(self, selector: Selector, ops: Ops, attachment: int | None) -> Key:
        if not self.is_open:
            raise Refused("ClosedChannel")
        selector.check_open()
        self.check(ops)
        key = self.keys.setdefault(selector, Key(self, selector))
        key.check_valid()
        key.interest, key.attachment = ops, attachment
        selector.keys.add(key)
        return key

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            for key in self.keys.values():
                key.valid = False
            self.release()

    def release(self) -> None:
        """A selection may be polling the descriptor for as long as there is a key."""
        if not self.is_open and not self.keys:
            os.close(self.fd)


@dataclass(eq=False)
class Key:
    channel: Channel
    selector: Selector
    interest: Ops = NO_OPS
    ready: Ops = NO_OPS
    attachment: int | None = None
    valid: bool = True

    def check_valid(self) -> Key:
        if not self.valid:
            raise Refused("CancelledKey")
        return self


class Selector:
    def __init__(self) -> None:
        self.is_open = True
        self.keys: set[Key] = set()
        self.selected: set[Key] = set()
        self._wakeups = os.eventfd(0, os.EFD_NONBLOCK)

    def __del__(self) -> None:
        os.close(self._wakeups)  # Not in `close`, which a blocked selection outlives.

    def check_open(self) -> Selector:
        if not self.is_open:
            raise Refused("ClosedSelector")
        return self

    def wakeup(self) -> None:
        os.eventfd_write(self._wakeups, 1)

    def close(self) -> None:
        self.is_open = False
        for key in self.keys:
            key.valid = False
        self._deregister()
        self.wakeup()

    def select(self, timeout_ms: int | None) -> int:
        """Waits for ever on `None`, and not at all on 0."""
        self.check_open()._deregister()
        taken = {key.channel.fd: (key, key.interest) for key in self.keys if key.interest}
        poll = select.poll()
        poll.register(self._wakeups, select.POLLIN)
        for fd, (_, interest) in taken.items():
            # With no events poll still reports a hang-up, which is all that CONNECT can see here.
            poll.register(fd, sum(event for op, event in EVENTS.items() if op in interest))
        events = dict(poll.poll(timeout_ms))
        if events.pop(self._wakeups, 0):
            os.eventfd_read(self._wakeups)
        self._deregister()
        return sum(self._report(*taken[fd], happened) for fd, happened in events.items())

    def _report(self, key: Key, interest: Ops, events: int) -> bool:
        """Selects a ready key, and says whether it counts."""
        if not key.valid:
            return False
        ready = Ops(sum(op.value for op, event in EVENTS.items() if events & event))
        if events & (select.POLLERR | select.POLLHUP):
            ready = interest
        before = key.ready if key in self.selected else NO_OPS
        key.ready = before | ready
        self.selected.add(key)
        return key.ready != before

    def _deregister(self) -> None:
        for key in [key for key in self.keys if not key.valid]:
            self.keys.remove(key)
            self.selected.discard(key)
            del key.channel.keys[self]
            key.channel.release()
