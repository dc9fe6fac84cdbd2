classes:
  AminoAcid:
    labels: [amino acid, amino acids]
    instances: [glycine, lysine, tryptophan, alanine, glutamic acid]
