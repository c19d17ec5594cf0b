"""The server behind `lowlands web`. Its calls are private to its own page, which is in static/."""
