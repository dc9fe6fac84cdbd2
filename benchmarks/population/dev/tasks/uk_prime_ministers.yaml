classes:
  PrimeMinister:
    labels: [British prime minister, British prime ministers, Prime Minister of the United Kingdom]
    instances: [Winston Churchill, Margaret Thatcher, Tony Blair, Benjamin Disraeli, Robert Walpole]
