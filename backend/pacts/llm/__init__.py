"""Language models: the prompts, the services, and the limits on both."""
