"""Finding recipes in pages and text. Each reader fills a `Draft` with lines that know their place."""
