"""Stage 2: batches of text into streams of word ids."""
