classes:
  City:
    labels: [city, cities]
  State:
    labels: [state, states, U.S. state]
relations:
  capital_of:
    domain: City
    range: State
    functional: true
    inverse_functional: true
    pairs:
      - [Sacramento, California]
      - [Austin, Texas]
      - [Denver, Colorado]
      - [Boston, Massachusetts]
      - [Atlanta, Georgia]
