"""The real settings, on a data folder of their own."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("PUZZLEHALL_")]:
    del os.environ[name]
os.environ["PUZZLEHALL_HOME"] = tempfile.mkdtemp(prefix="puzzlehall-")
os.environ["PUZZLEHALL_TIME_ZONE"] = "Europe/Paris"
os.environ["PUZZLEHALL_DATABASE_URL"] = os.environ.get("TESTED_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["PUZZLEHALL_HOME"], ignore_errors=True)

from puzzlehall.project.settings import *  # noqa: E402, F403
from puzzlehall.project.settings import DATABASES  # noqa: E402

if not os.environ.pop("PUZZLEHALL_DATABASE_URL"):
    # On disk, as in use: a database in memory has other locks.
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one takes 0.5 s
