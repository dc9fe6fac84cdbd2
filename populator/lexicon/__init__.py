"""What is known about words: stopwords, gazetteers and WordNet."""
