classes:
  Mineral:
    labels: [mineral, minerals]
    instances: [quartz, feldspar, calcite, pyrite, gypsum]
