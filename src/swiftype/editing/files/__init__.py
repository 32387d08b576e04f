"""Reading, saving and recovering the text."""
