"""A Faker provider, which needs the `faker` package.

>>> from faker import Faker
>>> fake = Faker()
>>> fake.add_provider(StringsProvider)
>>> len(fake.from_regex(r"[A-Z]{2}\\d{4}"))
6
"""

import re
from typing import Any

from faker.providers import BaseProvider

from puzzlehall.strings.machine import Machine
from puzzlehall.strings.patterns import from_regex
from puzzlehall.strings.schemas import Schema, from_schema

__all__ = ["StringsProvider"]


class StringsProvider(BaseProvider):
    """Draws strings from Faker's own generator, so they follow its seed."""

    def from_regex(
        self, pattern: str | re.Pattern[str], uniform: bool = False, **options: Any
    ) -> str:
        """Returns a string that matches. The options are those of the library's `from_regex`."""
        return self.from_machine(from_regex(pattern, **options), uniform)

    def from_schema(self, schema: Schema, uniform: bool = False, **options: Any) -> str:
        """Returns a string that is valid under the JSON Schema."""
        return self.from_machine(from_schema(schema, **options), uniform)

    def from_machine(self, machine: Machine, uniform: bool = False) -> str:
        """Returns one of the machine's strings."""
        return machine.sample(1, self.generator.random, uniform)[0]
