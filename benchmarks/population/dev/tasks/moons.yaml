classes:
  Moon:
    labels: [moon, moons, natural satellite]
  Planet:
    labels: [planet, planets]
relations:
  orbits:
    domain: Moon
    range: Planet
    functional: true
    pairs:
      - [Titan, Saturn]
      - [Europa, Jupiter]
      - [Ganymede, Jupiter]
      - [Phobos, Mars]
      - [Triton, Neptune]
