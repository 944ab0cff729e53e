"""Running the table: its data folder, its settings and the ASGI front."""
