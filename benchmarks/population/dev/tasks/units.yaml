classes:
  Unit:
    labels: [unit, units, unit of measurement]
  Quantity:
    labels: [quantity, quantities, physical quantity]
relations:
  measures:
    domain: Unit
    range: Quantity
    pairs:
      - [newton, force]
      - [joule, energy]
      - [kelvin, temperature]
      - [ampere, electric current]
      - [kilogram, mass]
