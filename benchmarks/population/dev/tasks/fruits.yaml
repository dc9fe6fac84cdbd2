classes:
  Fruit:
    labels: [fruit, fruits]
    instances: [apple, banana, mango, strawberry, passion fruit]
