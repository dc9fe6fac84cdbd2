classes:
  Emperor:
    labels: [Roman emperor, Roman emperors, emperor, emperors]
    instances: [Augustus, Nero, Trajan, Hadrian, Marcus Aurelius]
