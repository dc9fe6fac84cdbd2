# gold: listed subjects only
classes:
  Country:
    labels: [country, countries]
  Year:
    labels: [year, years]
relations:
  became_independent_in:
    domain: Country
    range: Year
    labels: [became independent in, gained independence in]
    functional: true
    pairs:
      - [India, 1947]
      - [United States, 1776]
      - [Ghana, 1957]
      - [Brazil, 1822]
      - [Algeria, 1962]
