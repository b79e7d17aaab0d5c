from tests.curation.conftest import curator, desk, worker

__all__ = ["curator", "desk", "worker"]
