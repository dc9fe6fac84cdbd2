classes:
  Hormone:
    labels: [hormone, hormones]
    instances: [insulin, testosterone, cortisol, growth hormone, adrenaline]
