"""Every game's boards."""
