# gold: listed subjects only
classes:
  Deity:
    labels: [god, gods, goddess, deity]
  Domain:
    labels: [domain, domains]
relations:
  god_of:
    domain: Deity
    range: Domain
    labels: [god of, goddess of]
    pairs:
      - [Ares, war]
      - [Aphrodite, love]
      - [Poseidon, sea]
      - [Thor, thunder]
      - [Athena, wisdom]
