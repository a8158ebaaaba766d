"""What every page shares: the frame, the design system, the home page and the error pages."""
