"""From lessons to notebooks, and from notebooks to a learner's working copy."""
