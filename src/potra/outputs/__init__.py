"""What the pages and the API both hand out: the book, downloads, reminders and the addresses of links."""
