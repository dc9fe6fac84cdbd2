classes:
  GreekGod:
    labels: [Greek god, Greek gods, Greek goddess]
  RomanGod:
    labels: [Roman god, Roman gods, Roman goddess]
relations:
  roman_counterpart:
    domain: GreekGod
    range: RomanGod
    functional: true
    inverse_functional: true
    pairs:
      - [Zeus, Jupiter]
      - [Aphrodite, Venus]
      - [Ares, Mars]
      - [Poseidon, Neptune]
      - [Athena, Minerva]
