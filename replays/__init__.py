"""Reading and writing one record: notation, audits and frames."""
