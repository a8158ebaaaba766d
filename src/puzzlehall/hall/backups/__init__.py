"""Backups. `archive` is their format, and needs no Django; `keeping` takes and restores them."""
