# gold: listed subjects only
classes:
  Athlete:
    labels: [athlete, athletes, player, sportsperson]
  Sport:
    labels: [sport, sports]
relations:
  competes_in:
    domain: Athlete
    range: Sport
    labels: [plays, competes in]
    functional: true
    pairs:
      - [Michael Jordan, basketball]
      - [Tiger Woods, golf]
      - [Babe Ruth, baseball]
      - [Muhammad Ali, boxing]
      - [Wayne Gretzky, ice hockey]
