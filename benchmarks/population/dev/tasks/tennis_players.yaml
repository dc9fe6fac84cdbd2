classes:
  TennisPlayer:
    labels: [tennis player, tennis players]
    instances: [Roger Federer, Serena Williams, Steffi Graf, Björn Borg, Martina Navratilova]
