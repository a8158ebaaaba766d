"""Complete the Expression in the browser."""
