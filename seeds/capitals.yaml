# A relation: find more capitals and their countries from five pairs.
# Score a run with `populator evaluate runs/capitals.db --gold seeds/gold/capitals.csv`.
classes:
  City:
    labels: [city, cities]
  Country:
    labels: [country, countries]
relations:
  capital_of:
    domain: City
    range: Country
    functional: true  # a city is the capital of one country
    inverse_functional: true  # a country has one capital
    pairs:  # [domain, range]; the pairs also seed the two classes
      - [Paris, France]
      - [Tokyo, Japan]
      - [Nairobi, Kenya]
      - [Lima, Peru]
      - [Ottawa, Canada]
