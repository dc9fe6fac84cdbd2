# gold: listed subjects only
classes:
  Country:
    labels: [country, countries]
  CallingCode:
    labels: [calling code, calling codes, dialling code]
relations:
  has_calling_code:
    domain: Country
    range: CallingCode
    functional: true
    pairs:
      - [France, 33]
      - [Germany, 49]
      - [India, 91]
      - [Japan, 81]
      - [Brazil, 55]
