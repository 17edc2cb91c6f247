"""Solution-free code that may run beside a submission or be handed to students."""
