"""What runs and watches a site: the server, the worker, health, metrics, logs and backups."""
