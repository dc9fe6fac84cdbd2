# gold: listed subjects only
classes:
  Ruler:
    labels: [ruler, rulers, monarch, king, emperor]
  Dynasty:
    labels: [dynasty, dynasties, royal house]
relations:
  belongs_to:
    domain: Ruler
    range: Dynasty
    labels: [belongs to, member of]
    functional: true
    pairs:
      - [Henry VIII, Tudor]
      - [Louis XIV, Bourbon]
      - [Peter the Great, Romanov]
      - [Akbar, Mughal]
      - [Qin Shi Huang, Qin]
