# gold: listed subjects only
classes:
  Painter:
    labels: [painter, painters, artist, artists]
  Movement:
    labels: [art movement, art movements, movement, movements]
relations:
  associated_with:
    domain: Painter
    range: Movement
    pairs:
      - [Claude Monet, Impressionism]
      - [Pablo Picasso, Cubism]
      - [Salvador Dalí, Surrealism]
      - [Andy Warhol, Pop art]
      - [Henri Matisse, Fauvism]
