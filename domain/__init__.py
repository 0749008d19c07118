"""What a record is and what the rules say."""
