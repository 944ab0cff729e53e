"""What is unread, who is awaited, who is away, and who asked for e-mail about it."""
