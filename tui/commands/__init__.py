"""What each command does. `table.py` names them and gives them their keys."""
