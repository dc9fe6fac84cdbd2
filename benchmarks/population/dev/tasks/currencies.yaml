classes:
  Country:
    labels: [country, countries]
  Currency:
    labels: [currency, currencies]
relations:
  has_currency:
    domain: Country
    range: Currency
    functional: true
    pairs:
      - [Japan, yen]
      - [India, rupee]
      - [Mexico, peso]
      - [Germany, euro]
      - [Thailand, baht]
