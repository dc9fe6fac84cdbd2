classes:
  Period:
    labels: [geological period, geological periods, geologic period, period, periods]
    instances: [Cambrian, Devonian, Permian, Jurassic, Cretaceous]
