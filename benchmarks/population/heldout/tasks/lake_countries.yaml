# gold: listed subjects only
classes:
  Lake:
    labels: [lake, lakes]
  Country:
    labels: [country, countries]
relations:
  lies_in:
    domain: Lake
    range: Country
    labels: [lies in]
    pairs:
      - [Lake Baikal, Russia]
      - [Lake Victoria, Uganda]
      - [Lake Titicaca, Peru]
      - [Lake Geneva, Switzerland]
      - [Lake Superior, Canada]
