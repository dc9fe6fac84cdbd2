classes:
  Country:
    labels: [country, countries]
  Language:
    labels: [language, languages]
relations:
  has_official_language:
    domain: Country
    range: Language
    pairs:
      - [Brazil, Portuguese]
      - [Canada, French]
      - [Canada, English]
      - [Egypt, Arabic]
      - [Kenya, Swahili]
