classes:
  Sport:
    labels: [sport, sports]
    instances: [tennis, cricket, basketball, ice hockey, swimming]
