# gold: listed subjects only
classes:
  Language:
    labels: [language, languages]
  Script:
    labels: [script, scripts, alphabet, writing system]
relations:
  written_in:
    domain: Language
    range: Script
    pairs:
      - [Russian, Cyrillic]
      - [Hindi, Devanagari]
      - [Korean, Hangul]
      - [Japanese, kanji]
      - [Turkish, Latin alphabet]
