"""What is kept of one record, worked out from its public facts."""
