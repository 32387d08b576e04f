"""The widgets. They draw the editor's state and pass mouse clicks back to it."""
