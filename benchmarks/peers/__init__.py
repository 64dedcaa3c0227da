"""What sorryq is measured beside. Each is a whole command that prints its count of tokens."""
