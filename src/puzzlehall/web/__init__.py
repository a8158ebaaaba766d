"""The pages. Each folder is a Django app, with its views, templates, script and style."""
