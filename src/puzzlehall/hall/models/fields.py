import json
import re
from typing import Any

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class StorableJson(json.JSONEncoder):
    """Replaces NULs and lone surrogates, which exercises can produce and PostgreSQL rejects."""

    def encode(self, value: Any) -> str:
        text = super().encode(value)
        return super().encode(_mended(value)) if "\\u0000" in text or "\\ud" in text else text


def _mended(value: Any) -> Any:
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {_mended(key): _mended(each) for key, each in value.items()}
    return list(map(_mended, value)) if isinstance(value, list | tuple) else value
