import os
import time
from pathlib import Path

from puzzlehall import i18n

calls = []


def work(job):
    if "translate" in job:
        i18n.LOCALE_FOLDER = Path(job["folder"])
        return i18n.gettext(job["translate"])
    calls.append(job)
    print("noise")
    if "note" in job:
        Path(job["note"], str(os.getpid())).mkdir()
    time.sleep(job.get("sleep", 0))
    bytearray(job.get("bytes", 0))
    return {"calls": len(calls), "environment": list(os.environ), "inverse": 1 / job.get("of", 1)}
