"""What servers keep between them."""

from django.db import models


class RateLimit(models.Model):
    """How often someone has done something that is limited, in a span of time."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    ends_at = models.DateTimeField()

    class Meta:
        db_table = "hall_count"

    def __str__(self) -> str:
        return self.key


class SyncedFile(models.Model):
    """A file of the host's, or a fact about the servers: see `hall.file_sync`."""

    name = models.CharField(max_length=300, primary_key=True)
    digest = models.CharField(max_length=64)
    data = models.BinaryField(default=b"")

    class Meta:
        db_table = "hall_shared"

    def __str__(self) -> str:
        return self.name
