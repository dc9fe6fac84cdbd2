# gold: listed subjects only
classes:
  Battle:
    labels: [battle, battles]
  Year:
    labels: [year, years]
relations:
  fought_in:
    domain: Battle
    range: Year
    functional: true
    pairs:
      - [Battle of Hastings, 1066]
      - [Battle of Waterloo, 1815]
      - [Battle of Gettysburg, 1863]
      - [Battle of Agincourt, 1415]
      - [Battle of Midway, 1942]
