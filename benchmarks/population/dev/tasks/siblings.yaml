# gold: listed subjects only
classes:
  Person:
    labels: [person, people]
relations:
  sibling_of:
    domain: Person
    range: Person
    labels: [sibling of, brother, sister]
    symmetric: true
    pairs:
      - [Orville Wright, Wilbur Wright]
      - [Venus Williams, Serena Williams]
      - [Charlotte Brontë, Emily Brontë]
      - [John F. Kennedy, Robert F. Kennedy]
      - [Fidel Castro, Raúl Castro]
