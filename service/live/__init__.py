"""Following records as they change: streams, and the news that wakes them."""
