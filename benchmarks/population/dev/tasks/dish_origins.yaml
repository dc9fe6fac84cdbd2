# gold: listed subjects only
classes:
  Dish:
    labels: [dish, dishes, food, foods]
  Country:
    labels: [country, countries]
relations:
  comes_from:
    domain: Dish
    range: Country
    labels: [comes from, originated in]
    functional: true
    pairs:
      - [pizza, Italy]
      - [sushi, Japan]
      - [paella, Spain]
      - [goulash, Hungary]
      - [taco, Mexico]
