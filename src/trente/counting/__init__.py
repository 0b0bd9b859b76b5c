"""Whether counting pays: effects of removal, tags, gain and endgames."""
