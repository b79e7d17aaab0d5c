from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(action, arguments):
    """Call `action` on each argument at the same moment, each on its own database connection."""
    arguments = list(arguments)
    start = Barrier(len(arguments))

    def run(argument):
        try:
            start.wait()
            return action(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(run, arguments))
