"""Drawing strings: by weight (`steps`, `walking`, and `bulk` for speed), or without repeats."""
