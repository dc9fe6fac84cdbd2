# gold: listed subjects only
classes:
  Country:
    labels: [country, countries]
  City:
    labels: [city, cities]
relations:
  largest_city:
    domain: Country
    range: City
    functional: true
    pairs:
      - [Australia, Sydney]
      - [Brazil, São Paulo]
      - [Turkey, Istanbul]
      - [Canada, Toronto]
      - [France, Paris]
