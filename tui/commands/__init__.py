"""What each command does. The keymap names them and gives them their keys."""
