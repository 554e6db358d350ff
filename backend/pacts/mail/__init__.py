"""Where the application's mail arrives: in a sink of our own, or in a Mailpit server."""
