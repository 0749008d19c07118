"""What an operator watches: the log and the metrics."""
