classes:
  Composer:
    labels: [composer, composers]
    instances: [Mozart, Beethoven, Chopin, Verdi, Stravinsky]
