classes:
  Country:
    labels: [country, countries]
relations:
  gained_independence_from:
    domain: Country
    range: Country
    pairs:
      - [India, United Kingdom]
      - [Algeria, France]
      - [Brazil, Portugal]
      - [Mexico, Spain]
      - [Indonesia, Netherlands]
