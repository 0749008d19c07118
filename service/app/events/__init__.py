"""Running an event. Each use case takes the event as it was opened, and the link that opened it."""
