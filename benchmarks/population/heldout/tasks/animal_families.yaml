# gold: listed subjects only
classes:
  Animal:
    labels: [animal, animals]
  Family:
    labels: [family, families]
relations:
  in_family:
    domain: Animal
    range: Family
    functional: true
    labels: [belongs to the family]
    pairs:
      - [lion, Felidae]
      - [wolf, Canidae]
      - [horse, Equidae]
      - [polar bear, Ursidae]
      - [otter, Mustelidae]
