# gold: listed subjects only
classes:
  Opera:
    labels: [opera, operas]
  Composer:
    labels: [composer, composers]
relations:
  composed_by:
    domain: Opera
    range: Composer
    functional: true
    pairs:
      - [Carmen, Georges Bizet]
      - [The Magic Flute, Wolfgang Amadeus Mozart]
      - [Aida, Giuseppe Verdi]
      - [Tosca, Giacomo Puccini]
      - [Tristan und Isolde, Richard Wagner]
