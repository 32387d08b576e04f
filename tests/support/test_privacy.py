import os
import subprocess
import sys

import pytest

from swiftype.support.privacy import create_private, is_private

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and a shell")

PRIVATE = """.git-credentials secrets.yaml passwords.txt id_rsa_work .ENV .env.local prod.env
prod.env.bak work_id_ed25519 a.PEM server.key.gz .netrc .npmrc clientSecret-2.json db_password
my-passwords-2024.md Passwörter.txt mots-de-passe.txt пароли.txt vault.yml api_token.txt
seed_phrase.txt backup-codes.txt auth.json .ssh/config .aws/config .kube/config secrets/db.txt
/dev/shm/x/a.txt pass.Ab3dEf8hIjKlM/x.txt terraform.tfvars secrets/work/bank.txt .env~
#.env# .SSH/config mysecrets.txt secret-notes.txt github_token_old.txt bitwarden_export.json
wallet-seed.txt db_pass pw.txt privkey.txt env.production service-account.json"""
ORDINARY = """environment.txt keys.md pass.txt the-secret-garden.txt secretary.txt tokens.txt
keynote.txt passport.txt author.json COMMIT_EDITMSG mutt-host-0-111 vault/daily.md seeds.txt"""


@pytest.mark.parametrize("name", PRIVATE.split())
def test_a_file_of_secrets_is_private(name):
    assert is_private(name)


@pytest.mark.parametrize("name", ORDINARY.split())
def test_an_ordinary_file_is_not(name):
    assert not is_private(name)


def test_a_link_is_as_private_as_its_target(tmp_path):
    (tmp_path / "notes.txt").symlink_to(tmp_path / "passwords.txt")
    assert is_private(tmp_path / "notes.txt")


def test_a_key_is_private_under_any_name():
    assert is_private("deploy", "# ours\n-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl")
    assert is_private("deploy.sh", 'KEY="-----BEGIN EC PRIVATE KEY-----')
    assert not is_private("howto.md", "Such a file starts with -----BEGIN RSA PRIVATE KEY-----.")


@pytest.mark.parametrize(("starter", "expected"), [("pass", "True"), ("compass", "False")])
def test_what_a_password_manager_starts_is_private_through_any_wrappers(
    tmp_path, starter, expected
):
    for name in (starter, "wrapper"):
        (tmp_path / name).write_text('#!/usr/bin/env sh\n"$@"\nexit\n')
        (tmp_path / name).chmod(0o755)
    ask = "from swiftype.support.privacy import is_private; print(is_private('a.txt'))"
    command = [tmp_path / starter, tmp_path / "wrapper", sys.executable, "-P", "-c", ask]
    assert subprocess.check_output(command, text=True).strip() == expected


def test_every_new_folder_on_the_way_is_private_too(tmp_path):
    before = os.umask(0)
    try:
        made = create_private(tmp_path / "a" / "b" / "c")
    finally:
        os.umask(before)
    modes = [path.stat().st_mode & 0o777 for path in (made, *made.parents[:2])]
    assert modes == [0o600, 0o700, 0o700]


def test_a_file_that_is_there_keeps_its_text(tmp_path):
    (tmp_path / "a").write_text("kept")
    assert create_private(tmp_path / "a").read_text() == "kept"
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600
