# gold: listed subjects only
classes:
  Animal:
    labels: [animal, animals]
  YoungAnimal:
    labels: [young animal, baby animal]
relations:
  young_is_called:
    domain: Animal
    range: YoungAnimal
    labels: [young is called, baby is called]
    pairs:
      - [dog, puppy]
      - [cat, kitten]
      - [horse, foal]
      - [sheep, lamb]
      - [kangaroo, joey]
