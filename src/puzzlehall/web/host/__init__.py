"""What only the host may do."""
