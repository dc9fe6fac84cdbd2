# gold: listed subjects only
classes:
  Treaty:
    labels: [treaty, treaties]
  War:
    labels: [war, wars]
relations:
  ended:
    domain: Treaty
    range: War
    functional: true
    labels: [ended]
    pairs:
      - [Treaty of Versailles, World War I]
      - [Peace of Westphalia, Thirty Years' War]
      - [Treaty of Ghent, War of 1812]
      - [Treaty of Guadalupe Hidalgo, Mexican–American War]
      - [Treaty of Portsmouth, Russo-Japanese War]
