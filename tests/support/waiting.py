import time


def wait_until(condition, timeout=90, explain=lambda: ""):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition.__qualname__} was false for {timeout} s. {explain()}")
        time.sleep(0.05)
    return value
