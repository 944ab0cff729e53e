from contextlib import contextmanager

import pytest

from potra.errors import PotraError
from potra.wording import explain, language


@contextmanager
def refused(reason):
    """The block is refused for `reason`, which has words in both languages."""
    with pytest.raises(PotraError) as caught:
        yield
    assert caught.value.reason == reason
    with language("es"):
        spanish = explain(caught.value)
    assert len({reason, spanish, explain(caught.value)}) == 3
