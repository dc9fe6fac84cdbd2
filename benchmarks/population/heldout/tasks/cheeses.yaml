classes:
  Cheese:
    labels: [cheese, cheeses]
    instances: [Cheddar, Brie, mozzarella, Gouda, feta]
