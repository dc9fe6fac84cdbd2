classes:
  Element:
    labels: [element, elements, chemical element]
  AtomicNumber:
    labels: [atomic number, atomic numbers]
relations:
  has_atomic_number:
    domain: Element
    range: AtomicNumber
    functional: true
    inverse_functional: true
    pairs:
      - [carbon, 6]
      - [oxygen, 8]
      - [iron, 26]
      - [gold, 79]
      - [uranium, 92]
