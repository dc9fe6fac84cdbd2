# gold: listed subjects only
classes:
  Monarch:
    labels: [monarch, monarchs, king, kings]
  Consort:
    labels: [consort, consorts, spouse, wife]
relations:
  married:
    domain: Monarch
    range: Consort
    pairs:
      - [Henry VIII, Anne Boleyn]
      - [Henry VIII, Catherine of Aragon]
      - [Louis XVI, Marie Antoinette]
      - [Queen Victoria, Prince Albert]
      - [Elizabeth II, Prince Philip]
