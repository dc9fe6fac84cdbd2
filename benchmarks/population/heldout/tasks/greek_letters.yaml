classes:
  GreekLetter:
    labels: [Greek letter, Greek letters]
    instances: [alpha, beta, gamma, delta, omega]
