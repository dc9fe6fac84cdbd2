classes:
  State:
    labels: [state, states, U.S. state]
    instances: [California, Texas, Ohio, Florida, Oregon]
