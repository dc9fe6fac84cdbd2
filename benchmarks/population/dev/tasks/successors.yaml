# gold: listed subjects only
classes:
  Ruler:
    labels: [ruler, rulers, king, emperor, monarch]
relations:
  succeeded:
    domain: Ruler
    range: Ruler
    labels: [succeeded, successor of]
    pairs:
      - [Tiberius, Augustus]
      - [Henry VIII, Henry VII]
      - [Elizabeth II, George VI]
      - [Louis XV, Louis XIV]
      - [Hadrian, Trajan]
