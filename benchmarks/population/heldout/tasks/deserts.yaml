classes:
  Desert:
    labels: [desert, deserts]
    instances: [Sahara, Gobi, Kalahari, Atacama, Mojave]
