"""Help for a setter: what a draft's clues imply, and which clues to add or take away."""
