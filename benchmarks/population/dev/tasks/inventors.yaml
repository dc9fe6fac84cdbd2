# gold: listed subjects only
classes:
  Invention:
    labels: [invention, inventions]
  Inventor:
    labels: [inventor, inventors]
relations:
  invented_by:
    domain: Invention
    range: Inventor
    pairs:
      - [telephone, Alexander Graham Bell]
      - [phonograph, Thomas Edison]
      - [dynamite, Alfred Nobel]
      - [World Wide Web, Tim Berners-Lee]
      - [printing press, Johannes Gutenberg]
