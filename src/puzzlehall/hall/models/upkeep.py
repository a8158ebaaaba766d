"""What servers keep between them."""

from django.db import models


class Count(models.Model):
    """How often someone has done something that is limited, in a span of time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class Shared(models.Model):
    """A file of the host's, or a fact about the servers: see `hall.sharing`."""

    name = models.CharField(max_length=300, primary_key=True)
    digest = models.CharField(max_length=64)
    data = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.name
