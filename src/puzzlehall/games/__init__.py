"""A Django app for each game: its plugin, services, views, forms, templates and scripts."""
