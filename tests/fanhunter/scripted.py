"""Dice that fall as a test says."""

import random
from contextlib import contextmanager


class Seeded:
    """Fair dice that repeat, and remember what they threw."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.thrown = []

    def face(self, sides):
        self.thrown.append(self.random.randint(1, sides))
        return self.thrown[-1]


class Scripted:
    def __init__(self, faces):
        self.left = list(faces)

    def face(self, sides):
        assert sides == 6
        assert self.left, "more throws than the script has"
        return self.left.pop(0)


@contextmanager
def falling(*faces):
    """A source of exactly these faces. Any left unused fail the test."""
    source = Scripted(faces)
    yield source
    assert not source.left
