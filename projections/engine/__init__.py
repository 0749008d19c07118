"""What keeps the read models' tables in step with the log."""
