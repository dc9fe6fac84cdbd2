# gold: listed subjects only
classes:
  Drink:
    labels: [drink, drinks, beverage]
  Ingredient:
    labels: [ingredient, ingredients]
relations:
  made_from:
    domain: Drink
    range: Ingredient
    labels: [made from]
    pairs:
      - [wine, grape]
      - [beer, barley]
      - [sake, rice]
      - [cider, apple]
      - [rum, molasses]
