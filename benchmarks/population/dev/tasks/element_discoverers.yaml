# gold: listed subjects only
classes:
  Element:
    labels: [element, elements, chemical element]
  Scientist:
    labels: [scientist, scientists, chemist]
relations:
  discovered_by:
    domain: Element
    range: Scientist
    pairs:
      - [hydrogen, Henry Cavendish]
      - [radium, Marie Curie]
      - [oxygen, Joseph Priestley]
      - [potassium, Humphry Davy]
      - [argon, William Ramsay]
