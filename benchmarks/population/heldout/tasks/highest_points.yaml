# gold: listed subjects only
classes:
  Country:
    labels: [country, countries]
  Mountain:
    labels: [mountain, mountains, peak]
relations:
  highest_point:
    domain: Country
    range: Mountain
    functional: true
    labels: [highest point, highest mountain]
    pairs:
      - [Nepal, Mount Everest]
      - [Japan, Mount Fuji]
      - [Tanzania, Mount Kilimanjaro]
      - [France, Mont Blanc]
      - [Argentina, Aconcagua]
