"""Words that stand in like places: classes to predict with, and neighbours to look at."""
