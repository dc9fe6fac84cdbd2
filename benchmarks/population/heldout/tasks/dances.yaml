classes:
  Dance:
    labels: [dance, dances]
    instances: [waltz, tango, salsa, polka, ballet]
