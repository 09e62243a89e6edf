"""Python's and the C library's settings, for a process that has a thread for each page."""

import ctypes
import gc
import platform
import sys

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from malloc.h


def suit_many_threads() -> None:
    # A thread that is drawing a card would otherwise hold up each step of a tap by 5 ms.
    sys.setswitchinterval(0.001)
    if GLIBC:
        # It would keep a heap for each thread, and in each the room for the largest picture.
        GLIBC.mallopt(M_ARENA_MAX, 1)
        GLIBC.mallopt(M_MMAP_THRESHOLD, 128 * 1024)


def keep_what_is_loaded() -> None:
    """Searching all of it for garbage takes 40 ms, which would now and then fall on a tap."""
    gc.collect()
    gc.freeze()


def give_back_memory() -> None:
    if GLIBC:
        GLIBC.malloc_trim(0)
