classes:
  State:
    labels: [U.S. state, U.S. states, state, states]
relations:
  borders:
    domain: State
    range: State
    symmetric: true
    pairs:
      - [California, Oregon]
      - [Texas, Oklahoma]
      - [Florida, Georgia]
      - [Ohio, Indiana]
      - [New York, Pennsylvania]
