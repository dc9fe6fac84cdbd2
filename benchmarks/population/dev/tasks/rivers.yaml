classes:
  River:
    labels: [river, rivers]
    instances: [Nile, Danube, Amazon, Mississippi, Ganges]
