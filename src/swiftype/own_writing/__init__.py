"""The user's own words in their files and mailboxes, for `swiftype learn`."""
