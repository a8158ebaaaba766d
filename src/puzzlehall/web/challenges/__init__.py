"""The challenge link that every game has, and the table of how everyone did."""
