import os
import time
from pathlib import Path

calls = []


def work(job):
    calls.append(job)
    print("noise")
    if "note" in job:
        Path(job["note"], str(os.getpid())).mkdir()
    time.sleep(job.get("sleep", 0))
    bytearray(job.get("bytes", 0))
    return {"calls": len(calls), "environment": list(os.environ), "inverse": 1 / job.get("of", 1)}
