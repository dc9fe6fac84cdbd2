classes:
  Planet:
    labels: [planet, planets]
    instances: [Mars, Jupiter, Venus, Saturn, Earth]
