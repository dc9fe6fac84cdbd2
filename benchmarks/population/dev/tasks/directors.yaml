# gold: listed subjects only
classes:
  Film:
    labels: [film, films, movie, movies]
  Director:
    labels: [director, directors, film director]
relations:
  directed_by:
    domain: Film
    range: Director
    functional: true
    pairs:
      - [Jaws, Steven Spielberg]
      - [Psycho, Alfred Hitchcock]
      - [Citizen Kane, Orson Welles]
      - [Pulp Fiction, Quentin Tarantino]
      - [Seven Samurai, Akira Kurosawa]
