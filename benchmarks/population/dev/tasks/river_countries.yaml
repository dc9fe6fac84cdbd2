# gold: listed subjects only
classes:
  River:
    labels: [river, rivers]
  Country:
    labels: [country, countries]
relations:
  flows_through:
    domain: River
    range: Country
    pairs:
      - [Nile, Egypt]
      - [Danube, Austria]
      - [Danube, Hungary]
      - [Amazon, Brazil]
      - [Mekong, Laos]
