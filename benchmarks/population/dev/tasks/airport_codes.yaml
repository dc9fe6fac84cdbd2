# gold: listed subjects only
classes:
  Airport:
    labels: [airport, airports]
  AirportCode:
    labels: [IATA code, airport code]
relations:
  has_iata_code:
    domain: Airport
    range: AirportCode
    functional: true
    inverse_functional: true
    pairs:
      - [Los Angeles International Airport, LAX]
      - [London Heathrow Airport, LHR]
      - [Amsterdam Airport Schiphol, AMS]
      - [O'Hare International Airport, ORD]
      - [San Francisco International Airport, SFO]
