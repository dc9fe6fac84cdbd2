# gold: listed subjects only
classes:
  Painting:
    labels: [painting, paintings]
  Painter:
    labels: [painter, painters, artist]
relations:
  painted_by:
    domain: Painting
    range: Painter
    functional: true
    labels: [painted by]
    pairs:
      - [Mona Lisa, Leonardo da Vinci]
      - [The Starry Night, Vincent van Gogh]
      - [Guernica, Pablo Picasso]
      - [The Scream, Edvard Munch]
      - [The Night Watch, Rembrandt]
