# gold: listed subjects only
classes:
  Musician:
    labels: [musician, musicians]
  Band:
    labels: [band, bands]
relations:
  member_of:
    domain: Musician
    range: Band
    pairs:
      - [John Lennon, The Beatles]
      - [Mick Jagger, The Rolling Stones]
      - [Freddie Mercury, Queen]
      - [Dave Grohl, Nirvana]
      - [Dave Grohl, Foo Fighters]
