"""What every page shares: the base template, the styles, the home page and the error pages."""
