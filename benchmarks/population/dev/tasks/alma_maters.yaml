# gold: listed subjects only
classes:
  Person:
    labels: [person, people]
  University:
    labels: [university, universities, college]
relations:
  studied_at:
    domain: Person
    range: University
    labels: [studied at, graduated from, attended]
    pairs:
      - [Barack Obama, Columbia University]
      - [Bill Clinton, Georgetown University]
      - [Stephen Hawking, University of Oxford]
      - [Isaac Newton, University of Cambridge]
      - [Bill Gates, Harvard University]
