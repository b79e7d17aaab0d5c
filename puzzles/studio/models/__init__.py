from puzzles.studio.models.drafts import Draft

__all__ = ["Draft"]
