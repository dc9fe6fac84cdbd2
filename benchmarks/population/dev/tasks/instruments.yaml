classes:
  MusicalInstrument:
    labels: [musical instrument, musical instruments, instrument, instruments]
    instances: [violin, piano, trumpet, flute, electric guitar]
