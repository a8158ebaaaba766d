"""The courses in the browser. Their pages share Complete the Expression's styles and reference."""
