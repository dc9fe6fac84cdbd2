classes:
  Club:
    labels: [football club, football clubs, club, clubs]
    instances: [Manchester United, Real Madrid, Bayern Munich, Juventus, Arsenal]
