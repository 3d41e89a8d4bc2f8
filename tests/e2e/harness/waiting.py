"""Tests wait for conditions, never for the clock."""

import time

PATIENCE_S = 20


def attempts(timeout_s):
    deadline = time.monotonic() + timeout_s
    pause_s = 0.002
    while time.monotonic() < deadline:
        yield
        time.sleep(pause_s)
        pause_s = min(pause_s * 1.5, 0.05)


def wait_until(condition, what, timeout_s=PATIENCE_S):
    """Returns the first true result of `condition()`."""
    for _ in attempts(timeout_s):
        if result := condition():
            return result
    raise AssertionError(f"gave up waiting for {what}")


def wait_equal(read, expected, timeout_s=PATIENCE_S):
    for _ in attempts(timeout_s):
        if read() == expected:
            return
    assert read() == expected
