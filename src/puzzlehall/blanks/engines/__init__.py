"""What runs inside the workers. Importing an engine is slow, and changes its process."""
