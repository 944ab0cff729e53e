"""The Telegram bot: a third way in, through the same commands and the same viewers as the pages and the API."""
