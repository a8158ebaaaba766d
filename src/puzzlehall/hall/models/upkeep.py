"""The models for state that servers share: rate limits and synced files."""

from django.db import models


class RateLimit(models.Model):
    """One person's count against a rate limit, until `ends_at`. See `hall.limits`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    ends_at = models.DateTimeField()

    class Meta:
        db_table = "hall_count"

    def __str__(self) -> str:
        return self.key


class SyncedFile(models.Model):
    """A copy of one of the host's files, or a setting that servers compare. See `file_sync`."""

    name = models.CharField(max_length=300, primary_key=True)
    digest = models.CharField(max_length=64)
    data = models.BinaryField(default=b"")

    class Meta:
        db_table = "hall_shared"

    def __str__(self) -> str:
        return self.name
