# gold: listed subjects only
classes:
  Person:
    labels: [person, people]
  City:
    labels: [city, cities]
relations:
  born_in:
    domain: Person
    range: City
    functional: true
    pairs:
      - [Wolfgang Amadeus Mozart, Salzburg]
      - [Albert Einstein, Ulm]
      - [Ludwig van Beethoven, Bonn]
      - [Karl Marx, Trier]
      - [Pablo Picasso, Málaga]
