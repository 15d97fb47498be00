"""Python's garbage collector, tuned for Rami's own processes."""

import gc


def collect_seldom() -> None:
    """Imports and requests make many objects, but almost no cycles. Call it before the imports."""
    gc.set_threshold(20_000)


def keep_what_is_loaded() -> None:
    """Modules stay for good. Unless told so, the collector walks them all, once more at exit."""
    gc.freeze()
