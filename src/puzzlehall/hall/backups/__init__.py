"""Backups. `archive` is their format, and needs no Django; `operations` takes and restores them."""
