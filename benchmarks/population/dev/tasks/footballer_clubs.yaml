# gold: listed subjects only
classes:
  Footballer:
    labels: [footballer, footballers, football player]
  Club:
    labels: [football club, football clubs, club]
relations:
  played_for:
    domain: Footballer
    range: Club
    pairs:
      - [David Beckham, Manchester United]
      - [David Beckham, Real Madrid]
      - [Lionel Messi, Barcelona]
      - [Thierry Henry, Arsenal]
      - [Diego Maradona, Napoli]
