classes:
  Country:
    labels: [country, countries]
  Continent:
    labels: [continent, continents]
relations:
  located_in:
    domain: Country
    range: Continent
    functional: true
    pairs:
      - [France, Europe]
      - [Kenya, Africa]
      - [Japan, Asia]
      - [Peru, South America]
      - [Canada, North America]
