# gold: listed subjects only
classes:
  Band:
    labels: [band, bands, rock band]
  Singer:
    labels: [singer, singers, vocalist]
relations:
  lead_singer:
    domain: Band
    range: Singer
    pairs:
      - [Queen, Freddie Mercury]
      - [U2, Bono]
      - [The Rolling Stones, Mick Jagger]
      - [Nirvana, Kurt Cobain]
      - [Led Zeppelin, Robert Plant]
