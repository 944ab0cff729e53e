"""No waiting: what is unread, who is awaited, who is away, and who asked to be told by e-mail."""
