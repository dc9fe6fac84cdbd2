classes:
  Sea:
    labels: [sea, seas]
    instances: [Mediterranean Sea, North Sea, Red Sea, Caribbean Sea, South China Sea]
