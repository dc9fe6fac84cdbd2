# gold: listed subjects only
classes:
  Team:
    labels: [team, teams, club, clubs]
  Stadium:
    labels: [stadium, stadiums, home ground]
relations:
  plays_at:
    domain: Team
    range: Stadium
    labels: [plays at, home ground]
    pairs:
      - [Manchester United, Old Trafford]
      - [Liverpool, Anfield]
      - [Boston Red Sox, Fenway Park]
      - [Green Bay Packers, Lambeau Field]
      - [FC Barcelona, Camp Nou]
