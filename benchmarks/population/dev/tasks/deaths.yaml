# gold: listed subjects only
classes:
  Person:
    labels: [person, people]
  Year:
    labels: [year, years]
relations:
  died_in:
    domain: Person
    range: Year
    functional: true
    pairs:
      - [Abraham Lincoln, 1865]
      - [Ludwig van Beethoven, 1827]
      - [William Shakespeare, 1616]
      - [Vincent van Gogh, 1890]
      - [Marie Curie, 1934]
