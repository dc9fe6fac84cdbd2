classes:
  City:
    labels: [city, cities, host city]
  Year:
    labels: [year, years]
relations:
  hosted_olympics_in:
    domain: City
    range: Year
    pairs:
      - [Athens, 1896]
      - [Berlin, 1936]
      - [Barcelona, 1992]
      - [Beijing, 2008]
      - [London, 2012]
