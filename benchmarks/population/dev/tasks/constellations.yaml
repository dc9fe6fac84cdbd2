classes:
  Constellation:
    labels: [constellation, constellations]
    instances: [Orion, Ursa Major, Cassiopeia, Scorpius, Cygnus]
