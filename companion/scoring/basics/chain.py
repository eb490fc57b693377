"""An immutable stack, so that each state shares its past with the one before instead of copying."""

from collections.abc import Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class Chain(Generic[T]):
    """An immutable linked list. `push` and `pop` take constant time. Iteration is oldest first."""

    __slots__ = ("_below", "_length", "last")

    def __init__(self) -> None:
        self.last: T | None = None
        self._below = self
        self._length = 0

    def push(self, item: T) -> "Chain[T]":
        """The chain with one more item at its end."""
        longer: Chain[T] = Chain()
        longer.last, longer._below, longer._length = item, self, self._length + 1
        return longer

    def pop(self) -> "Chain[T]":
        """The chain without its last item. An empty chain stays empty."""
        return self._below

    def first(self, count: int) -> "Chain[T]":
        """The chain of the first `count` items."""
        chain = self
        while len(chain) > count:
            chain = chain._below
        return chain

    def tail(self, count: int) -> list[T]:
        """The last `count` items, oldest first, in a time that does not depend on the rest."""
        return list(islice(reversed(self), max(count, 0)))[::-1]

    def between(self, start: int, stop: int) -> list[T]:
        """The items from index `start` up to `stop`, found by walking back from the end."""
        return self.first(stop).tail(min(stop, len(self)) - start)

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        chain = self
        while chain.last is not None:
            yield chain.last
            chain = chain._below

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))
