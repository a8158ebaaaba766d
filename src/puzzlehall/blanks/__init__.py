"""Complete the Expression: fill the blanks in real Wolfram Language and Python code."""
