"""Junior: Algeble at lengths 5 to 7, with results from 10 to 99 and a choice of operators."""
