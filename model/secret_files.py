"""The names of files that hold keys or passwords, from which nothing is learned."""

import re

SECRET_NAME = re.compile(
    r"\.env(\..+|rc)?|.+\.(env|key|pem)|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|\.(netrc|pgpass)"
)
