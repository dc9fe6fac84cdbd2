classes:
  Genre:
    labels: [music genre, music genres, genre, genres]
    instances: [jazz, blues, hip hop, heavy metal, reggae]
