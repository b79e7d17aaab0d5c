"""Backups that SQLite and Postgres can both restore, so they also move a site between the two.

A backup is gzipped JSON, one value a line: a header with the applied migrations and each table's
columns and row count, then the rows of each table in the header's order. Django's `dumpdata` would
not do: it reads no single snapshot, rounds times to the millisecond, cannot tell when rows are
missing, and cannot be loaded once the models have changed.
"""
