"""Stage 3: streams of word ids into n-gram counts."""
